% More ways to run a goal and gather its solutions.

findall(Template, Goal, List, Tail) :- '$findall'(Template, Goal, List, Tail).

forall(Condition, Action) :- \+ ( Condition, \+ Action ).

not(Goal) :- \+ Goal.

ignore(Goal) :- ( Goal -> true ; true ).

_ ^ Goal :- call(Goal).

apply(Goal, Extra) :- Call =.. [call, Goal|Extra], call(Call).

call_cleanup(Goal, Cleanup) :- setup_call_cleanup(true, Goal, Cleanup).

setup_call_cleanup(Setup, Goal, Cleanup) :-
    once(Setup),
    (   catch(Goal, Ball, true) -> ignore(Cleanup), ( nonvar(Ball) -> throw(Ball) ; true )
    ;   ignore(Cleanup), fail
    ).

aggregate_all(Spec, Goal, Result) :-
    '$aggregate_template'(Spec, Template),
    '$findall'(Template, Goal, Values, []),
    '$aggregate'(Spec, Values, Result).

aggregate(Spec, Goal, Result) :-
    '$aggregate_template'(Spec, Template),
    bagof(Template, Goal, Values),
    '$aggregate'(Spec, Values, Result).

'$aggregate_template'(Spec, Template) :-
    must_be(callable, Spec),
    (   Spec == count -> Template = 1
    ;   Spec =.. [Name, Template], memberchk(Name, [sum, max, min, bag, set]) -> true
    ;   Spec =.. [Name, Value, Witness], memberchk(Name, [max, min]) -> Template = Value-Witness
    ;   domain_error(aggregate, Spec)
    ).

'$aggregate'(count, Values, Count) :- length(Values, Count).
'$aggregate'(sum(_), Values, Sum) :- sum_list(Values, Sum).
'$aggregate'(bag(_), Values, Values).
'$aggregate'(set(_), Values, Set) :- sort(Values, Set).
'$aggregate'(max(_), Values, Max) :- '$values'(Values, Keys), max_member(Max, Keys).
'$aggregate'(min(_), Values, Min) :- '$values'(Values, Keys), min_member(Min, Keys).
'$aggregate'(max(_, _), Pairs, max(Value, Witness)) :- '$best_pair'(Pairs, @>=, Value-Witness).
'$aggregate'(min(_, _), Pairs, min(Value, Witness)) :- '$best_pair'(Pairs, @=<, Value-Witness).

% Expressions are compared by value, and other terms in standard order.
'$values'([], []).
'$values'([Term|Terms], [Value|Values]) :-
    ( number(Term) -> Value = Term ; catch(Value is Term, error(_, _), Value = Term) ),
    '$values'(Terms, Values).

'$best_pair'(Pairs, Order, Best) :-
    pairs_keys_values(Pairs, Keys, Witnesses),
    '$values'(Keys, Values),
    pairs_keys_values(Valued, Values, Witnesses),
    sort(1, Order, Valued, [First|_]),
    Best = First.
