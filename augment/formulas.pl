% The external logical formulas of PathReasoner (Xu et al. 2024, section 4.1.1), and some laws beyond them.
%
% formula(Name, Logic, Premises, Derived): the forms in Premises give the form Derived. Name is the
% number of an equation in the paper, or the name of a law. Logic is one of:
%
%   sound     valid uses only
%   paper     the equations as printed
%   forward   what keeps the labels of forward chaining, which never uses a rule backwards
%
% The forms of atoms have the condition first:
%
%   sa(A, B)     if A, B          A -> B
%   na(A, B)     B only if A      B -> A
%   cause(A, B)  B because A      A, B, and A is offered as the reason for B
%   fact(A)                       A
%
% A fact may also have a form of its own:
%
%   or(A, B)        either A or B
%   all(A, B)       all A are B         only(A, B)      only A are B
%   no(A, B)        no A is B           some(A, B)      some A are B
%   not_all(A, B)   not all A are B
%   more(A, B)      A is taller than B  less(A, B)      A is shorter than B
%   not_as(A, B)    A is not as tall as B
%
% An argument is a variable of the text, V, or its denial, not(V).

% Eq. 2, contraposition. "Wet because it rained" does not say "no rain because not wet".
formula(2, L,     [sa(A, B)],    sa(NotB, NotA))    :- classical(L), denial(A, NotA), denial(B, NotB).
formula(2, sound, [na(A, B)],    na(NotB, NotA))    :- denial(A, NotA), denial(B, NotB).
formula(2, paper, [cause(A, B)], cause(NotB, NotA)) :- denial(A, NotA), denial(B, NotB).

% Eq. 3, between a necessary and a sufficient assumption. It is printed in one direction.
formula(3, L,     [na(A, B)], sa(NotA, NotB)) :- classical(L), denial(A, NotA), denial(B, NotB).
formula(3, sound, [sa(A, B)], na(NotA, NotB)) :- denial(A, NotA), denial(B, NotB).

% Eq. 4, chaining. It is valid only where both atoms point the same way.
formula(4, sound,   [sa(A, B), sa(B, C)], sa(A, C)).
formula(4, forward, [sa(A, B), sa(B, C)], sa(A, C)).
formula(4, sound,   [na(A, B), na(B, C)], na(A, C)).
formula(4, paper,   [First, Second], Chain) :-
    link(First, Category, A, B), link(Second, _, B, C), link(Chain, Category, A, C).

% Eq. 5, detachment. A necessary condition that holds does not bring its consequence about.
formula(5, _,     [fact(A), sa(A, B)],    fact(B)).
formula(5, _,     [fact(A), cause(A, B)], fact(B)).
formula(5, paper, [fact(A), na(A, B)],    fact(B)).

formula(Name, L, [Form], Equivalent) :- classical(L), law(Name, Form, Equivalent).

% law(Name, Form, Equivalent)
law(implication,    or(A, B),      sa(NotA, B))      :- denial(A, NotA).
law(contraposition, all(A, B),     all(NotB, NotA))  :- denial(A, NotA), denial(B, NotB).
law(conversion,     all(A, B),     only(B, A)).
law(conversion,     only(A, B),    all(B, A)).
law(conversion,     no(A, B),      no(B, A)).
law(conversion,     some(A, B),    some(B, A)).
law(obversion,      all(A, B),     no(A, NotB))      :- denial(B, NotB).
law(obversion,      no(A, B),      all(A, NotB))     :- denial(B, NotB).
law(obversion,      some(A, B),    not_all(A, NotB)) :- denial(B, NotB).
law(obversion,      not_all(A, B), some(A, NotB))    :- denial(B, NotB).
law(instantiation,  all(A, B),     sa(A, B)).
law(instantiation,  only(A, B),    na(A, B)).
law(reversal,       more(A, B),    less(B, A)).
law(reversal,       more(A, B),    not_as(B, A)).

% near_miss(Name, Form, Miss): what a careless reader takes Form to say. Each is proved not to follow before it is used.
near_miss(converse,   sa(a, b),      sa(b, a)).
near_miss(inverse,    sa(a, b),      sa(not(a), not(b))).
near_miss(connective, sa(a, b),      na(a, b)).
near_miss(converse,   na(a, b),      na(b, a)).
near_miss(inverse,    na(a, b),      na(not(a), not(b))).
near_miss(connective, na(a, b),      sa(a, b)).
near_miss(connective, na(a, b),      sa(not(b), not(a))).
near_miss(connective, or(a, b),      sa(a, not(b))).
near_miss(connective, or(a, b),      sa(a, b)).
near_miss(converse,   all(a, b),     all(b, a)).
near_miss(inverse,    all(a, b),     all(not(a), not(b))).
near_miss(quantifier, all(a, b),     only(a, b)).
near_miss(converse,   only(a, b),    only(b, a)).
near_miss(quantifier, only(a, b),    all(a, b)).
near_miss(inverse,    no(a, b),      all(not(a), b)).
near_miss(quantifier, no(a, b),      some(a, b)).
near_miss(quantifier, some(a, b),    all(a, b)).
near_miss(quantifier, some(a, b),    some(a, not(b))).
near_miss(quantifier, not_all(a, b), no(a, b)).
near_miss(converse,   more(a, b),    more(b, a)).
near_miss(inverse,    more(a, b),    not_as(a, b)).

classical(sound).
classical(paper).

denial(not(A), A) :- !.
denial(A, not(A)).

link(cause(A, B), cause, A, B).
link(sa(A, B),    sa,    A, B).
link(na(A, B),    na,    A, B).
