% The transitive closure of a cyclic graph of 400 nodes and 800 edges, with left
% recursion (one large table) and right recursion (a table for each node).
:- dynamic edge/2.
:- forall(between(1, 400, I), (J is I mod 400 + 1, K is I * 7 mod 400 + 1, assertz(edge(I, J)), assertz(edge(I, K)))).

:- table left/2, right/2.
left(X, Y) :- edge(X, Y).
left(X, Z) :- left(X, Y), edge(Y, Z).
right(X, Y) :- edge(X, Y).
right(X, Z) :- edge(X, Y), right(Y, Z).

rounds(3).
work(Left-Right) :-
    abolish_all_tables,
    findall(x, left(_, _), Ls), length(Ls, Left),
    findall(x, right(_, _), Rs), length(Rs, Right).
