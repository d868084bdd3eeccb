% All the ways to place ten queens.
pick(X, [X|Xs], Xs).
pick(X, [Y|Ys], [Y|Zs]) :- pick(X, Ys, Zs).

place([], Placed, Placed).
place(Free, Placed, Queens) :- pick(Q, Free, Rest), safe(Placed, Q, 1), place(Rest, [Q|Placed], Queens).

safe([], _, _).
safe([P|Placed], Q, Distance) :- Q =\= P + Distance, Q =\= P - Distance, Next is Distance + 1, safe(Placed, Q, Next).

rounds(10).
work(Count) :- findall(Queens, place([1,2,3,4,5,6,7,8,9,10], [], Queens), All), length(All, Count).
