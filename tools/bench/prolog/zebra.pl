% Who owns the zebra? Unification and backtracking.
in(X, [X|_]).
in(X, [_|Xs]) :- in(X, Xs).

left_of(A, B, [A, B|_]).
left_of(A, B, [_|Xs]) :- left_of(A, B, Xs).

beside(A, B, Xs) :- left_of(A, B, Xs).
beside(A, B, Xs) :- left_of(B, A, Xs).

% h(Colour, Nation, Pet, Drink, Smoke)
street(Hs) :-
    Hs = [_, _, _, _, _],
    in(h(red, english, _, _, _), Hs),
    in(h(_, spanish, dog, _, _), Hs),
    in(h(green, _, _, coffee, _), Hs),
    in(h(_, ukrainian, _, tea, _), Hs),
    left_of(h(ivory, _, _, _, _), h(green, _, _, _, _), Hs),
    in(h(_, _, snails, _, old_gold), Hs),
    in(h(yellow, _, _, _, kools), Hs),
    Hs = [_, _, h(_, _, _, milk, _), _, _],
    Hs = [h(_, norwegian, _, _, _)|_],
    beside(h(_, _, _, _, chesterfield), h(_, _, fox, _, _), Hs),
    beside(h(_, _, _, _, kools), h(_, _, horse, _, _), Hs),
    in(h(_, _, _, juice, lucky_strike), Hs),
    in(h(_, japanese, _, _, parliament), Hs),
    beside(h(_, norwegian, _, _, _), h(blue, _, _, _, _), Hs),
    in(h(_, _, zebra, _, _), Hs),
    in(h(_, _, _, water, _), Hs).

rounds(200).
work(Streets) :- findall(Hs, street(Hs), Streets).
