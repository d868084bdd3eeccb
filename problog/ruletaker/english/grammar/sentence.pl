% Sentences of a theory. A sentence is a list of tokens: words in lower case,
% name(Text), letter(Text), number(Value, Text) and adverb(Probability).
% The first parse is the one that counts, so shorter phrases come first.
%
% A statement is one of
%   says(Subject, Predicate)     there(NounPhrase)
%   and(A, B)    or(A, B)    not(A)    hedge(Probability, A)
%   rule(Condition, A)           when(A, Condition), in the order of the text

sentence(S) --> opener, sentences(S).

opener --> [].
opener --> ( [suppose] ; [assume] ; [note] ), optional(that).
opener --> ( [also] ; [and] ; [but] ; [moreover] ; [furthermore] ; [additionally] ; [finally] ; [in, addition] ), comma.
opener --> ( [clearly] ; [obviously] ; [meanwhile] ; [in, fact] ; [however] ), comma.
opener --> ( [we, know] ; [it, is, known] ), [that].

sentences(observed(C))  --> observation, condition(C).
sentences(apart(S))     --> [independently], comma, statement(S).
sentences(instead(S))   --> [alternatively], comma, statement(S).
sentences(otherwise(S)) --> otherwise, statement(S).
sentences(S)            --> statement(A), further(A, S).
sentences(S)            --> clause(A), cases(A, S).
sentences(next(hedge(P, rule(C, A)), B)) --> if, condition(C), then, clause(A), trailing(P), comma, optional(and), other_case(A, B).

observation --> [given], optional(that).
observation --> ( [we, observe] ; [we, observed] ; [we, see] ; [it, is, observed] ; [it, is, given] ), [that].
observation --> ( [evidence] ; [observed] ; [observation] ), [','].

otherwise --> ( [otherwise] ; [else] ; [if, not, ','] ), comma, optional(then).

further(A, A) --> [].
further(A, next(A, otherwise(B))) --> comma, optional(and), otherwise, statement(B).
further(A, next(A, B)) --> comma, link(and), ahead(if), sentences(B).

% "The lawn is wet with probability 0.9 if it rains, and 0.1 otherwise."
cases(A, next(hedge(P, when(A, C)), B)) --> trailing(P), if, condition(C), comma, optional(and), other_case(A, B).
other_case(A, S) --> ( trailing(P) ; probability(P) ), other_condition(hedge(P, A), S).
other_case(A, otherwise(hedge(P, A))) --> otherwise, ( trailing(P) ; probability(P) ).
other_condition(A, otherwise(A)) --> comma, ( [otherwise] ; [if, not] ).
other_condition(A, when(A, C))   --> if, condition(C).

statement(hedge(P, S))     --> leading(P), statement(S).
statement(rule(C, S))      --> if, condition(C), then, statement(S).
statement(rule(not(C), S)) --> [unless], condition(C), then, statement(S).
statement(S)               --> [for], ( [all] ; [every] ; [any] ; [each] ), letters, comma, ahead(if), statement(S).
statement(rule(says(N, exists), S)) --> [for], universal(_), restricted(_, Kind), { N = some(Kind) }, [','], statement(S).
statement(S)               --> measured(S0), tail(S0, S).
statement(S)               --> clauses(S0), tail(S0, S).
statement(S)               --> outcomes(S0), tail(S0, S).
statement(rule(C, S))      --> clauses(C), ( [implies] ; [means, that] ), optional(that), statement(S).

if --> [if].
if --> [when].
if --> [whenever].
if --> [once].
if --> [provided], optional(that).
if --> [providing], optional(that).
if --> [given], optional(that).
if --> [assuming], optional(that).
if --> [supposing], optional(that).
if --> [as, long, as].
if --> [so, long, as].
if --> [in, case].
if --> [in, the, event, that].
if --> [on, condition, that].
if --> [on, the, condition, that].
if --> [every, time].
if --> [each, time].
if --> [any, time].

then --> comma, [then], comma.
then --> comma, optional(then), [it, follows, that].
then --> [','].
then --> [].

letters --> [letter(_)], ( [] ; comma, optional(and), letters ).

% What may follow a conclusion.
tail(S, S) --> [].
tail(S0, S) --> comma, if, condition(C), tail(when(S0, C), S).
tail(S0, S) --> comma, ( [unless] ; [except], if ), condition(C), tail(when(S0, not(C)), S).
tail(S0, S) --> comma, [except], optional(for), exception(V), tail(when(S0, not(says(pronoun(they), V))), S).
tail(S0, S) --> comma, trailing(P), { one_scope(S0) }, tail(hedge(P, S0), S).
tail(S, S) --> comma, [even], ( [if] ; [when] ), condition(_).
tail(S, rule(S, C)) --> comma, [only, if], clauses(C).
tail(S, next(when(S, C), rule(S, C))) --> comma, ( [if, and, only, if] ; [iff] ), clauses(C).

% In "Ann is tall and Bob is ill with probability 0.3" the scope of the probability is in doubt.
one_scope(S) :- \+ S = and(_, _).
one_scope(and(says(A, _), says(B, _))) :- ( A == B ; B = pronoun(_) ), !.

% "The sky is clear with probability 0.6 and cloudy with probability 0.4."
outcomes(says(N, V)) --> subject(N, Number), outcome(Number, A), rest(outcome(Number), Op, B), { V =.. [Op, A, B] }.
outcomes(S) --> hedged_clause(A), rest(hedged_clause, Op, B), { S =.. [Op, A, B] }.
outcome(Number, hedge(P, V)) --> ( predicate(Number, V) ; complement(Number, V) ), trailing(P).
hedged_clause(hedge(P, S)) --> clause(S), trailing(P).

condition(C) --> clauses(A), alternatives(A, C).
condition(says(pronoun(they), V)) --> ahead(W), { listed(adjective, W) -> true ; verb(W, participle, _) }, complements(plural, V). % "when heated"
alternatives(A, A) --> [].
alternatives(A, or(A, B))  --> comma, [or], if, condition(B).
alternatives(A, and(A, B)) --> comma, [and, if], condition(B).
alternatives(A, or(A, B))  --> [',', or], condition(B).

clauses(S) --> joined(clause, S).

clause(says(N, V))  --> subject(N, Number), predicates(Number, V).
clause(S)           --> [there], fillers, existence(S).
clause(not(S))      --> ( [it, is, not, the, case] ; [it, is, not, true] ; [it, is, false] ), [that], clause(S).
clause(S)           --> ( [it, is, the, case] ; [it, is, true] ; [it, is, certain] ), [that], clause(S).
clause(says(letter(L), is(true)))      --> [letter(L)].
clause(not(says(letter(L), is(true)))) --> [not, letter(L)].
clause(S)           --> ['('], clauses(S), [')'].

existence(hedge(P, S)) --> adverb(P), existence(S).
existence(S) --> ( be(_, Tense) ; [will, be], { Tense = future } ; have(_), [been], { Tense = past } ),
                 existing(S0), { tensed(Tense, S0, S) }.
existing(hedge(P, S)) --> adverb(P), existing(S).
existing(not(S))      --> [not], existing(S).
existing(S)           --> filler, existing(S).
existing(there(N))    --> joined(existent, N).
existent(N) --> object(N0), located(N0, N).
located(N, N) --> [].
located(N, at(N, [P, Place])) --> preposition(P), object(Place).

% Lists. One list has one conjunction, since "a and b or c" can be read two ways.
joined(Item, T) --> group(Item, A), ( { T = A } ; rest(Item, Op, B), { T =.. [Op, A, B] } ).

group(Item, T)             --> call(Item, T).
group(Item, or(A, B))      --> [either], call(Item, A), rest(Item, or, B).
group(Item, and(A, B))     --> [both], call(Item, A), rest(Item, and, B).
group(Item, not(or(A, B))) --> [neither], call(Item, A), rest(Item, nor, B).

rest(Item, Op, T) --> comma, link(Op), group(Item, A), ( { T = A } ; rest(Item, Op, B), { paired(Op, A, B, T) } ).
rest(Item, Op, T) --> [','], call(Item, A), rest(Item, Op, B), { paired(Op, A, B, T) }.

link(and) --> [and].
link(and) --> [but].
link(and) --> [as, well, as].
link(or)  --> [or].
link(Op)  --> { Op == nor }, [nor].

paired(and, A, B, and(A, B)).
paired(or,  A, B, or(A, B)).
paired(nor, A, B, or(A, B)).

comma --> [','].
comma --> [].

optional(Word) --> [Word].
optional(_)    --> [].

ahead(Word), [Word] --> [Word].
