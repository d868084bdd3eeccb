% Entailment between conditionals. An atom is [Category, Condition, Consequence],
% and a literal is a variable, numbered from 1, or with a minus sign its denial.

% implies(+Atom, -P, -Q): Atom means P → Q.
implies([sa, A, B], A, B).
implies([na, A, B], B, A).

% answers(+Context, +Options, -Places): the options that follow, counted from 0.
answers(Context, Options, Places) :-
    findall(I, (nth0(I, Options, Option), follows(Context, Option)), Places).

% P → Q follows when the context cannot hold together with P and ¬Q.
follows(Context, Atom) :-
    implies(Atom, P, Q),
    NotQ is -Q,
    \+ ( assume(NotQ, [P], Assumed), satisfiable(Context, Assumed) ).

% A tableau: each P → Q branches into ¬P and Q.
satisfiable([], _).
satisfiable([Atom|Atoms], Assumed) :-
    implies(Atom, P, Q),
    ( Literal is -P ; Literal = Q ),
    assume(Literal, Assumed, More),
    satisfiable(Atoms, More).

assume(Literal, Assumed, [Literal|Assumed]) :-
    Denial is -Literal,
    \+ memberchk(Denial, Assumed).
