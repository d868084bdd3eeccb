% The solutions of a goal as a sequence: some of them, without repeats, in order, or in chunks.

call_nth(Goal, Nth) :-
    Counter = count(0),
    (   var(Nth) -> call(Goal), '$increment'(Counter, Nth)
    ;   must_be(nonneg, Nth), Nth > 0, call(Goal), '$increment'(Counter, Nth), !
    ).

limit(Most, Goal) :-
    (   Most == infinite -> call(Goal)
    ;   Most > 0, call_nth(Goal, Nth), ( Nth >= Most -> ! ; true )
    ).

offset(Skipped, Goal) :- ( Skipped < 0 -> domain_error(not_less_than_zero, Skipped) ; call_nth(Goal, Nth), Nth > Skipped ).

distinct(Goal) :- distinct(Goal, Goal).

distinct(Witness, Goal) :- '$new_memo'(Seen), call(Goal), '$add_if_new'(Seen, Witness).

% The last key is sorted on first, and each sort keeps the order of equal keys.
order_by(Orders, Goal) :-
    must_be(list, Orders),
    ( Orders == [] -> domain_error(non_empty_list, Orders) ; true ),
    '$order_keys'(Orders, Keys),
    term_variables(Goal, Variables),
    Row =.. [row, Variables|Keys],
    '$findall'(Row, Goal, Rows, []),
    '$sort_rows'(Orders, 2, Rows, Sorted),
    member(Row, Sorted).

'$order_keys'([], []).
'$order_keys'([Order|Orders], [Key|Keys]) :-
    (   var(Order) -> instantiation_error(Order)
    ;   ( Order = asc(Key) ; Order = desc(Key) ) -> '$order_keys'(Orders, Keys)
    ;   domain_error(order_specifier, Order)
    ).

'$sort_rows'([], _, Rows, Rows).
'$sort_rows'([Order|Orders], Column, Rows, Sorted) :-
    Next is Column + 1,
    '$sort_rows'(Orders, Next, Rows, ByLater),
    ( Order = asc(_) -> sort(Column, @=<, ByLater, Sorted) ; sort(Column, @>=, ByLater, Sorted) ).

findnsols(Most, Template, Goal, List) :- findnsols(Most, Template, Goal, List, []).

% The goal is copied, so that its bindings do not show while a chunk is in use. If it leaves
% no choice after a full chunk, no empty one follows.
findnsols(Count, Template, Goal, List, Tail) :-
    ( nonvar(Count), Count = count(Most) -> true ; Most = Count ),
    must_be(integer, Most),
    ( Most < 0 -> domain_error(not_less_than_zero, Most) ; true ),
    (   Most =:= 0 -> List = Tail
    ;   copy_term(Template-Goal, Item-Copy),
        '$new_memo'(Chunk),
        (   '$choices'(Before), call(Copy), '$choices'(After),
            '$add_to_memo'(Chunk, Item, Size),
            ( After == Before -> ! ; Size =:= Most )
        ;   true
        ),
        '$empty_memo'(Chunk, List, Tail)
    ).

% Unlike forall/2, it keeps the bindings that Goal makes outside the generator.
foreach(Generator, Goal) :-
    term_variables(Generator, Own),
    term_variables(Own-Goal, All),
    append(Own, Shared, All),
    '$findall'(Shared-Goal, Generator, Goals, []),
    '$call_each'(Goals, Shared).

'$call_each'([], _).
'$call_each'([Shared-Goal|Goals], Shared) :- call(Goal), '$call_each'(Goals, Shared).
