% Loading, errors, text and the rest.

'$load'(Term) :- expand_term(Term, Expanded), ( is_list(Expanded) -> '$load_all'(Expanded) ; '$load_all'([Expanded]) ).

'$load_all'([]).
'$load_all'([Term|Terms]) :-
    (   nonvar(Term), ( Term = (:- Goal) ; Term = (?- Goal) ) -> once(Goal)
    ;   '$add_clause'(Term)
    ),
    '$load_all'(Terms).

expand_term(Term, Expanded) :-
    (   current_predicate(term_expansion/2), call(term_expansion, Term, Own) -> true
    ;   Own = Term
    ),
    ( is_list(Own) -> '$expand_rules'(Own, Expanded) ; '$expand_rules'([Own], [Expanded]) ).

'$expand_rules'([], []).
'$expand_rules'([Term|Terms], [Clause|Clauses]) :-
    ( nonvar(Term), Term = (_ --> _) -> dcg_translate_rule(Term, Clause) ; Clause = Term ),
    '$expand_rules'(Terms, Clauses).

consult(Files) :- '$load_files'(Files, true).
ensure_loaded(Files) :- '$load_files'(Files, false).

'$load_files'(Files, Again) :-
    (   var(Files) -> instantiation_error(Files)
    ;   Files = [] -> true
    ;   Files = [File|More] -> '$load_files'(File, Again), '$load_files'(More, Again)
    ;   Files = library(Name) -> '$library'(Name)
    ;   '$file_name'(Files, Name), '$consult'(Name, Again)
    ).

'$file_name'(File, Name) :-
    (   nonvar(File), File = Folder/Last -> '$file_name'(Folder, Start), atomic_list_concat([Start, Last], /, Name)
    ;   Name = File
    ).

% These are built in. A program that names another may well use nothing of it.
'$library'(Name) :-
    (   memberchk(Name, [aggregate, apply, apply_macros, assoc, between, dif, error, lists, ordsets, pairs, gensym, occurs, random, solution_sequences, strings, tabling, yall]) -> true
    ;   format(user_error, "warning: library(~q) is not available, so its predicates are unknown~n", [Name])
    ).

[File|Files] :- consult([File|Files]).
include(File) :- consult(File).
use_module(File) :- ensure_loaded(File).
use_module(File, _) :- ensure_loaded(File).

% There is one name space, so all that is left of a module is its operators.
module(_, Exports) :- \+ ( member(op(Priority, Kind, Name), Exports), \+ op(Priority, Kind, Name) ).
_:Goal :- call(Goal).
meta_predicate(_).
mode(_).
style_check(_).
encoding(_).

table(Indicators) :- '$table'(Indicators).
tnot(Goal) :- \+ Goal.

initialization(Goal, When) :-
    (   When == main -> initialization((Goal -> halt ; halt(1)))
    ;   When == now -> once(Goal)
    ;   initialization(Goal)
    ).

predicate_property(Head, Property) :-
    ( var(Head) -> current_predicate(Name/Arity), functor(Head, Name, Arity) ; true ),
    '$properties'(Head, Properties),
    ( nonvar(Property) -> memberchk(Property, Properties) ; member(Property, Properties) ).

type_error(Type, Term) :- throw(error(type_error(Type, Term), _)).
domain_error(Domain, Term) :- throw(error(domain_error(Domain, Term), _)).
existence_error(Kind, Term) :- throw(error(existence_error(Kind, Term), _)).
permission_error(Action, Kind, Term) :- throw(error(permission_error(Action, Kind, Term), _)).
instantiation_error(_) :- throw(error(instantiation_error, _)).

assertion(Goal) :- ( \+ \+ Goal -> true ; throw(error(assertion_failed(Goal), _)) ).

must_be(Type, Term) :-
    (   '$has_type'(Type, Term) -> true
    ;   var(Term) -> instantiation_error(Term)
    ;   Type == var -> throw(error(uninstantiation_error(Term), _))
    ;   ( Type == ground ; Type == list, '$list_or_partial'(Term) ) -> instantiation_error(Term)
    ;   memberchk(Type, [nonneg, positive_integer]), \+ integer(Term) -> type_error(integer, Term)
    ;   Type = oneof(_) -> domain_error(Type, Term)
    ;   type_error(Type, Term)
    ).

'$has_type'(list, X) :- is_list(X).
'$has_type'(assoc, X) :- is_assoc(X).
'$has_type'(pair, X) :- nonvar(X), X = _-_.
'$has_type'(callable, X) :- callable(X).
'$has_type'(nonvar, X) :- nonvar(X).
'$has_type'(nonneg, X) :- integer(X), X >= 0.
'$has_type'(integer, X) :- integer(X).
'$has_type'(positive_integer, X) :- integer(X), X > 0.
'$has_type'(boolean, X) :- ( X == true ; X == false ).
'$has_type'(oneof(Values), X) :- nonvar(X), memberchk(X, Values).
'$has_type'(Type, X) :- memberchk(Type, [atom, atomic, compound, float, ground, number, string, var]), call(Type, X).

print_message(Kind, Message) :-
    (   Kind == silent -> true
    ;   Message = format(Template, Arguments) -> format(user_error, Template, Arguments), nl(user_error)
    ;   format(user_error, "~w: ~q~n", [Kind, Message])
    ).

flag(Key, Old, New) :-
    format(atom(Name), "$flag ~q", [Key]),
    catch(nb_getval(Name, Current), error(existence_error(_, _), _), Current = 0),
    Old = Current,
    ( atom(New) -> Value = New ; Value is New ),
    nb_setval(Name, Value).

gensym(Base, Atom) :- flag(gensym(Base), Last, Last + 1), N is Last + 1, atom_concat(Base, N, Atom).

sub_term(Term, Term).
sub_term(Part, Term) :- compound(Term), arg(_, Term, Argument), sub_term(Part, Argument).

plus(A, B, Sum) :-
    '$number_or_var'(A), '$number_or_var'(B), '$number_or_var'(Sum),
    ( var(Sum) -> Sum is A + B ; var(B) -> B is Sum - A ; A is Sum - B ).

'$number_or_var'(N) :- ( var(N) -> true ; number(N) -> true ; type_error(number, N) ).

random(X) :- X is random_float.
random_between(Low, High, X) :- Low =< High, X is Low + random(High - Low + 1).
random_member(X, List) :- length(List, N), N > 0, I is random(N), nth0(I, List, X).
random_permutation(List, Shuffled) :- map_list_to_pairs([_, Key]>>random(Key), List, Pairs), keysort(Pairs, Sorted), pairs_values(Sorted, Shuffled).

statistics(Key, Value) :-
    (   Key == inferences -> '$steps'(Value)
    ;   Key == cputime -> Value is cputime
    ;   ( Key == runtime ; Key == walltime )
    ->  Now is integer(1000 * cputime), flag('$time'(Key), Last, Now), Since is Now - Last, Value = [Now, Since]
    ;   domain_error(key, Key)
    ).

time(Goal) :-
    get_time(Start), '$steps'(Before),
    ( Goal -> Outcome = true ; Outcome = fail ),
    get_time(End), '$steps'(After), Steps is After - Before,
    format(user_error, "% ~D steps in ~3f seconds~n", [Steps, End - Start]),
    call(Outcome).

term_to_atom(Term, Atom) :- '$term_text'(Term, Atom, atom(Atom)).
term_string(Term, String) :- '$term_text'(Term, String, string(String)).

'$term_text'(Term, Text, Sink) :-
    (   var(Text) -> format(Sink, "~q", [Term])
    ;   atom_to_term(Text, Term, _)
    ).

format(Template) :- format(Template, []).
format(Template, Arguments) :- format(current_output, Template, Arguments).
format(Sink, Template, Arguments) :- '$format'(Template, Arguments, Text), '$deliver'(Sink, Text).

normalize_space(Sink, Input) :- text_to_string(Input, String), '$normalize_space'(String, Text), '$deliver'(Sink, Text).

with_output_to(Sink, Goal) :-
    '$begin_capture',
    ( Goal -> '$end_capture'(Text), '$deliver'(Sink, Text) ; '$end_capture'(_), fail ).

'$deliver'(Sink, Text) :-
    (   \+ compound(Sink) -> write(Sink, Text)
    ;   Sink = atom(Atom) -> atom_string(Made, Text), Atom = Made
    ;   Sink = string(String) -> String = Text
    ;   Sink = codes(Codes) -> string_codes(Text, Codes)
    ;   Sink = chars(Chars) -> string_chars(Text, Chars)
    ;   domain_error(output_sink, Sink)
    ).

% What is made has the form of the texts that are given: a list if one is, else a string if one is, else an atom.
text_concat(Left, Right, Whole) :-
    Texts = [Left, Right, Whole],
    maplist([Text, String]>>( var(Text) -> true ; text_to_string(Text, String) ), Texts, [L, R, W]),
    string_concat(L, R, W),
    '$text_form'(Texts, Form),
    '$text_as'(Form, L, Left), '$text_as'(Form, R, Right), '$text_as'(Form, W, Whole).

'$text_form'(Texts, Form) :-
    (   member(Text, Texts), string(Text) -> Form = string
    ;   member(Text, Texts), nonvar(Text), Text = [First|_] -> ( integer(First) -> Form = codes ; Form = chars )
    ;   Form = atom
    ).

'$text_as'(Form, String, Text) :- ( var(Text) -> Sink =.. [Form, Text], '$deliver'(Sink, String) ; true ).

string_code(N, Text, Code) :-
    must_be(nonneg, N), N > 0, Before is N - 1, ( is_list(Text) -> text_to_string(Text, Whole) ; Whole = Text ),
    sub_atom(Whole, Before, 1, _, Char), char_code(Char, Code).

char_type(Char, Type) :- '$character'(Char, Own), '$char_type'(Type, Own).

code_type(Code, Type) :-
    ( var(Code) -> between(0, 255, Code) ; true ),
    '$character'(Code, Char),
    (   compound(Type), Type =.. [Name, Other], Name \== digit
    ->  OfChars =.. [Name, OtherChar], '$char_type'(OfChars, Char),
        ( var(Other) -> char_code(OtherChar, Other) ; '$character'(Other, OtherChar) )
    ;   '$char_type'(Type, Char)
    ).

'$character'(Given, Char) :-
    (   var(Given) -> between(0, 255, Code), char_code(Char, Code), Given = Char
    ;   integer(Given) -> char_code(Char, Given)
    ;   atom_string(Char, Given)
    ).

'$char_type'(Type, Char) :-
    (   \+ compound(Type) -> '$char_class'(Char, Type)
    ;   Type = digit(Weight) -> char_code(Char, Code), Code >= 0'0, Code =< 0'9, Weight is Code - 0'0
    ;   Type = upper(Lower) -> '$char_class'(Char, upper), downcase_atom(Char, Lower)
    ;   Type = lower(Upper) -> '$char_class'(Char, lower), upcase_atom(Char, Upper)
    ;   Type = to_lower(Lower) -> downcase_atom(Char, Lower)
    ;   Type = to_upper(Upper) -> upcase_atom(Char, Upper)
    ;   domain_error(char_type, Type)
    ).

compound_name_arguments(Term, Name, Arguments) :- ( var(Term) -> true ; must_be(compound, Term) ), '$list_or_partial'(Arguments), Term =.. [Name|Arguments].
compound_name_arity(Term, Name, Arity) :- ( var(Term) -> true ; must_be(compound, Term) ), functor(Term, Name, Arity).

portray_clause(Clause) :- \+ \+ ( numbervars(Clause, 0, _), '$portray'(Clause), write('.\n') ).

'$portray'(Clause) :-
    (   Clause = (Head :- true) -> '$portray_term'(Head)
    ;   Clause = (Head :- Body) -> '$portray_term'(Head), write(' :-'), '$portray_body'(Body)
    ;   '$portray_term'(Clause)
    ).

'$portray_body'(Body) :-
    (   Body = (First, Rest) -> '$portray_body'(First), write(','), '$portray_body'(Rest)
    ;   write('\n    '), '$portray_term'(Body)
    ).

'$portray_term'(Term) :- write_term(Term, [quoted(true), numbervars(true), spacing(next_argument), priority(999)]).

listing(Wanted) :-
    ( Wanted = Name/Arity -> true ; Name = Wanted ),
    \+ ( current_predicate(Name/Arity), functor(Head, Name, Arity), \+ predicate_property(Head, foreign),
         ( clause(Head, Body), portray_clause((Head :- Body)) ; nl ),
         fail ).
