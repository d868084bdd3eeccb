% Control, and the other predicates of ISO's that are written in Prolog.
% Names that begin with $ are private to the library. Programs cannot call
% them, so the library never passes one to call/N.

% call/1 runs a control construct with one of these. Cut is the barrier that a
% cut inside it goes back to.
'$and'(Cut, A, B) :- '$call'(A, Cut), '$call'(B, Cut).
'$or'(Cut, A, B) :- ( '$call'(A, Cut) ; '$call'(B, Cut) ).
'$if'(Cut, If, Then, Else) :- ( If -> '$call'(Then, Cut) ; '$call'(Else, Cut) ).
'$soft_if'(Cut, If, Then, Else) :- ( If *-> '$call'(Then, Cut) ; '$call'(Else, Cut) ).

% These are defined so that no program can define them.
(A, B) :- call((A, B)).
(A ; B) :- call((A ; B)).
(A -> B) :- call((A -> B)).
(A *-> B) :- call((A *-> B)).
!.

\+ Goal :- \+ call(Goal).

once(Goal) :- ( Goal -> true ).

repeat.
repeat :- repeat.

catch(Goal, Catcher, Recovery) :- '$catch'(Catcher, Recovery), call(Goal), '$exit_catch'.

subsumes_term(General, Specific) :-
    \+ \+ ( term_variables(Specific, Before), General = Specific, term_variables(Before, After), Before == After ).

current_op(Priority, Kind, Name) :-
    (   nonvar(Priority), \+ ( integer(Priority), between(0, 1200, Priority) ) -> domain_error(operator_priority, Priority)
    ;   nonvar(Kind), \+ atom(Kind) -> type_error(atom, Kind)
    ;   nonvar(Kind), \+ memberchk(Kind, [fy, fx, xfx, xfy, yfx, xf, yf]) -> domain_error(operator_specifier, Kind)
    ;   nonvar(Name), \+ atom(Name) -> type_error(atom, Name)
    ;   '$operators'(Ops), member(op(Priority, Kind, Name), Ops)
    ).

current_predicate(Indicator) :-
    (   Indicator = Name/Arity, ( var(Name) ; atom(Name) ), ( var(Arity) ; integer(Arity) )
    ->  ( nonvar(Arity), Arity < 0 -> domain_error(not_less_than_zero, Arity) ; true ),
        '$predicates'(Name, Arity, All), member(Indicator, All)
    ;   type_error(predicate_indicator, Indicator)
    ).

current_prolog_flag(Flag, Value) :-
    '$flags'(Quotes, Unknown),
    Flags = [bounded-false, max_integer-9223372036854775807, min_integer-(-9223372036854775808), max_arity-536870911,
             integer_rounding_function-toward_zero, char_conversion-off, debug-off, double_quotes-Quotes, unknown-Unknown],
    ( var(Flag) -> member(Flag-Value, Flags) ; must_be(atom, Flag), memberchk(Flag-Value, Flags) ).

current_output(current_output).

initialization(Goal) :- ( '$after_load'(Goal) -> true ; once(Goal) ).
