% Association lists, as AVL trees: t, or t(Key, Value, Height, Left, Right).

empty_assoc(t).

is_assoc(Tree) :- nonvar(Tree), ( Tree == t -> true ; Tree = t(_, _, _, _, _) ).

get_assoc(Key, Tree, Value) :- must_be(assoc, Tree), '$get_assoc'(Tree, Key, Value).

'$get_assoc'(t(K, V, _, Left, Right), Key, Value) :-
    compare(Order, Key, K),
    (   Order == (=) -> Value = V
    ;   Order == (<) -> '$get_assoc'(Left, Key, Value)
    ;   '$get_assoc'(Right, Key, Value)
    ).

put_assoc(Key, Tree0, Value, Tree) :- must_be(assoc, Tree0), '$put_assoc'(Tree0, Key, Value, Tree).

'$put_assoc'(t, Key, Value, t(Key, Value, 1, t, t)).
'$put_assoc'(t(K, V, H, L, R), Key, Value, Tree) :-
    compare(Order, Key, K),
    (   Order == (=) -> Tree = t(K, Value, H, L, R)
    ;   Order == (<) -> '$put_assoc'(L, Key, Value, L1), '$balance'(K, V, L1, R, Tree)
    ;   '$put_assoc'(R, Key, Value, R1), '$balance'(K, V, L, R1, Tree)
    ).

del_assoc(Key, Tree0, Value, Tree) :- must_be(assoc, Tree0), '$del_assoc'(Tree0, Key, Value, Tree).

'$del_assoc'(t(K, V, _, L, R), Key, Value, Tree) :-
    compare(Order, Key, K),
    (   Order == (<) -> '$del_assoc'(L, Key, Value, L1), '$balance'(K, V, L1, R, Tree)
    ;   Order == (>) -> '$del_assoc'(R, Key, Value, R1), '$balance'(K, V, L, R1, Tree)
    ;   Value = V,
        ( del_min_assoc(R, K1, V1, R1) -> '$balance'(K1, V1, L, R1, Tree) ; Tree = L )
    ).

del_min_assoc(Tree0, Key, Value, Tree) :- min_assoc(Tree0, Key, Value), '$without_min'(Tree0, Tree).
del_max_assoc(Tree0, Key, Value, Tree) :- max_assoc(Tree0, Key, Value), '$del_assoc'(Tree0, Key, _, Tree).

'$without_min'(t(K, V, _, L, R), Tree) :- ( L == t -> Tree = R ; '$without_min'(L, L1), '$balance'(K, V, L1, R, Tree) ).

'$height'(t, 0).
'$height'(t(_, _, H, _, _), H).

'$node'(K, V, L, R, t(K, V, H, L, R)) :- '$height'(L, HL), '$height'(R, HR), H is max(HL, HR) + 1.

'$balance'(K, V, L, R, Tree) :-
    '$height'(L, HL), '$height'(R, HR),
    (   HL > HR + 1 -> '$rotate_right'(L, K, V, R, Tree)
    ;   HR > HL + 1 -> '$rotate_left'(R, K, V, L, Tree)
    ;   H is max(HL, HR) + 1, Tree = t(K, V, H, L, R)
    ).

'$rotate_right'(t(K1, V1, _, Outer, Inner), K, V, R, Tree) :-
    '$height'(Outer, HO), '$height'(Inner, HI),
    (   HO >= HI -> '$node'(K, V, Inner, R, Right), '$node'(K1, V1, Outer, Right, Tree)
    ;   Inner = t(K2, V2, _, A, B),
        '$node'(K1, V1, Outer, A, Left), '$node'(K, V, B, R, Right), '$node'(K2, V2, Left, Right, Tree)
    ).

'$rotate_left'(t(K1, V1, _, Inner, Outer), K, V, L, Tree) :-
    '$height'(Outer, HO), '$height'(Inner, HI),
    (   HO >= HI -> '$node'(K, V, L, Inner, Left), '$node'(K1, V1, Left, Outer, Tree)
    ;   Inner = t(K2, V2, _, A, B),
        '$node'(K, V, L, A, Left), '$node'(K1, V1, B, Outer, Right), '$node'(K2, V2, Left, Right, Tree)
    ).

list_to_assoc(Pairs, Tree) :- must_be(list, Pairs), '$put_all'(Pairs, t, Tree).

'$put_all'([], Tree, Tree).
'$put_all'([Pair|Pairs], Tree0, Tree) :-
    must_be(pair, Pair), Pair = K-V,
    (   get_assoc(K, Tree0, _) -> domain_error(unique_key_pairs, [K-V|Pairs])
    ;   '$put_assoc'(Tree0, K, V, Tree1), '$put_all'(Pairs, Tree1, Tree)
    ).

assoc_to_list(Tree, Pairs) :- must_be(assoc, Tree), '$assoc_pairs'(Tree, Pairs, []).
assoc_to_keys(Tree, Keys) :- assoc_to_list(Tree, Pairs), pairs_keys(Pairs, Keys).
assoc_to_values(Tree, Values) :- assoc_to_list(Tree, Pairs), pairs_values(Pairs, Values).
gen_assoc(Key, Tree, Value) :- assoc_to_list(Tree, Pairs), member(Key-Value, Pairs).
min_assoc(t(K, V, _, L, _), Key, Value) :- ( L == t -> Key-Value = K-V ; min_assoc(L, Key, Value) ).
max_assoc(t(K, V, _, _, R), Key, Value) :- ( R == t -> Key-Value = K-V ; max_assoc(R, Key, Value) ).

'$assoc_pairs'(t, Pairs, Pairs).
'$assoc_pairs'(t(K, V, _, L, R), Pairs, Tail) :- '$assoc_pairs'(L, Pairs, [K-V|Rest]), '$assoc_pairs'(R, Rest, Tail).
