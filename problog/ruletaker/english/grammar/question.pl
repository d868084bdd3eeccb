% A question is a statement, or given(Statement, Evidence). The statement of
% evidence_first(Evidence, Statement) comes second in the text.

question(Q) --> frame, asked(S), evidence(S, Q), afterword.
question(evidence_first(E, Q)) --> ( if ; [suppose], optional(that) ; [knowing], optional(that) ), observed(E), ( then ; ['.'] ), question(Q).
question(evidence_first(E, Q)) --> ( observation ; [we, know, that] ), condition(E), ['.'], question(Q).

frame --> [].
frame --> ( [therefore] ; [so] ; [thus] ; [hence] ; [then] ; [consequently] ; [accordingly] ; [question] ), comma, frame.
frame --> [based, on, the, above, information], comma, frame.
frame --> ( [is, the, following, statement] ; [] ), verdicts, ( ['.'] ; [','] ).

verdicts --> [true], comma, optional(or), [false], ( [] ; comma, [or], ( [unknown] ; [uncertain] ) ).

afterword --> [].
afterword --> ( ['.'] ; [','] ), verdicts.

asked(S) --> ( [what, is] ; [what, are] ; [compute] ; [calculate] ; [find] ; [] ), optional(the), measure_noun, event(S).
asked(S) --> [how], ( [likely] ; [probable] ), [is, it], event(S).
asked(says(N, V)) --> [how, likely], be(_, _), subject(N, _), ahead(to), prospect(V).
asked(S) --> [how, likely], be(_, _), happening(S).
asked(S) --> [with, what, probability], inverted(S).
asked(S) --> ( [does, it, follow] ; [can, we, conclude] ), [that], clauses(S).
asked(S) --> [letter('P'), '('], clauses(A), ( { S = A } ; ['|'], observed(E), { S = given(A, E) } ), [')'].
asked(S) --> joined(inverted, S).
asked(S) --> clauses(S).

% "Is Ann tall?" is read by putting the verb back after its subject.
inverted(S)          --> [Verb, there], { listed(auxiliary, Verb) }, put(Verb), existence(S).
inverted(S)          --> [is, it], ( [true] ; [the, case] ), [that], clauses(S).
inverted(says(N, V)) --> [Verb], { listed(auxiliary, Verb) }, subject(N, Number), put(Verb), predicates(Number, V).

put(Word), [Word] --> [].

evidence(S, S) --> [].
evidence(S, given(S, E)) --> comma, ( if ; [knowing], optional(that) ), observed(E).

observed(E) --> ( [] ; [we, know], optional(that) ; observation ), condition(E).
observed(E) --> joined(happening, E).
