% A right call of each built-in, in each of its modes. A test spoils one argument at a time.
abolish(scratch/1).
acyclic_term(f(x)).
arg(1, f(a), _).
arg(_, f(a), a).
assertz(scratch(1)).
asserta((scratch(1) :- true)).
atom_chars(oak, _).
atom_chars(_, [o, a, k]).
atom_codes(oak, _).
atom_codes(_, [111, 97]).
atom_concat(a, b, _).
atom_concat(_, b, ab).
atom_concat(a, _, ab).
atom_length(oak, 3).
atom_number('7', _).
atom_number(_, 7).
atom_string(oak, _).
atom_string(_, "oak").
atom_to_term('f(x)', _, _).
atomic_list_concat([a, b], _).
atomic_list_concat([a, b], -, _).
atomic_list_concat(_, -, 'a-b').
bagof(X, t(X), _).
between(1, 3, 2).
between(1, 3, _).
call(true).
call(t, 1).
call_nth(t(_), 1).
char_code(a, _).
char_code(_, 97).
clause(t(1), true).
compare(<, 1, 2).
compound_name_arguments(f(x), _, _).
compound_name_arguments(_, f, [x]).
compound_name_arity(_, f, 1).
copy_term(f(_), _).
current_op(200, xfy, ^).
current_predicate(t/1).
current_prolog_flag(bounded, false).
del_assoc(a, t, _, _).
downcase_atom('A', _).
findall(X, t(X), _).
findall(X, t(X), _, []).
findnsols(2, X, t(X), _).
forall(t(_), true).
functor(f(x), f, 1).
functor(_, f, 1).
get_assoc(a, t, _).
keysort([b-1, a-2], _).
last([a], _).
length([a], 1).
length(_, 1).
limit(1, t(_)).
list_to_assoc([], _).
memberchk(a, [a]).
msort([b, a], _).
name(oak, _).
name(_, [55]).
nb_getval(unset, _).
nth0(0, [a], _).
nth1(1, [a], _).
number_chars(7, _).
number_chars(_, ['7']).
number_codes(7, _).
number_codes(_, [55]).
number_string(7, _).
number_string(_, "7").
numbervars(f(_), 0, _).
numlist(1, 2, _).
offset(1, t(_)).
once(true).
op(700, xfx, scratch).
order_by([asc(X)], t(X)).
phrase(greeting, [hello, world]).
plus(1, 2, _).
plus(1, _, 3).
put_char(a).
retract(scratch(0)).
retractall(scratch(_)).
set_prolog_flag(unknown, error).
setof(X, t(X), _).
sort([b, a], _).
sort(0, @>=, [a, b], _).
split_string("a b", " ", "", _).
string_chars("oak", _).
string_chars(_, [o]).
string_code(1, "oak", _).
string_codes("oak", _).
string_codes(_, [111]).
string_concat("a", "b", _).
string_concat(_, "b", "ab").
string_length("oak", 3).
string_lower("A", _).
string_to_atom("oak", _).
string_to_atom(_, oak).
string_upper("a", _).
sub_atom(oak, 0, 1, 2, o).
sub_atom(oak, _, _, _, o).
sub_string("oak", 0, 1, 2, "o").
succ(1, _).
succ(_, 2).
sum_list([1], _).
tab(1).
term_to_atom(f(x), _).
term_to_atom(_, 'f(x)').
term_variables(f(_), _).
text_to_string(oak, _).
throw(ball).
upcase_atom(a, _).
f(x) =.. [f, x].
_ =.. [f, x].
_ is 1.
1 < 2.
1 =:= 1.
