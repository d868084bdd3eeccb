% What is said of a subject. A predicate is
%   is(Attribute)   is_a(Kind)   is_the(Words)   role(Words, NounPhrase)   same(NounPhrase)
%   does(Parts), where the parts are a verb in the third person, words and noun phrases
%   by(Words, Agent)   gets(Word)   doing(Word, Verb)   past(Predicate)   future(Predicate)
% or and, or, not and hedge over those.
% A form is singular or plural, to agree with the subject, or base, gerund or participle.

predicates(Form, V) --> joined(predicate(Form), V).

predicate(Form, V)           --> be(Form, Tense), after_be(Form, V0), { tensed(Tense, V0, V) }.
predicate(Form, hedge(P, V)) --> adverb(P), predicates(Form, V).
predicate(Form, V)           --> filler, predicate(Form, V).
predicate(Form, V)           --> auxiliary(Form, Next, Tense), after_auxiliary(Next, V0), { tensed(Tense, V0, V) }.
predicate(Form, V)           --> { finite(Form) }, modal(V).
predicate(Form, hedge(P, V)) --> have(Form), chance(P), prospect(V).
predicate(Form, does([must | Parts])) --> have(Form), [to], infinitive(Parts).
predicate(Form, V)           --> action(Form, V).
predicate(Form, past(V))     --> { finite(Form) }, action(past, V).
predicate(gerund, not(V))    --> [not], predicate(gerund, V).

finite(Form) :- \+ \+ memberchk(Form, [singular, plural]).

tensed(present, V, V).
tensed(past, V, past(V)).
tensed(future, V, future(V)).

be(singular, present)   --> [is].
be(singular, present)   --> ['\'s'], \+ \+ ( article ; [not] ; adverb(_) ; adjective(_), \+ word(_) ). % "Zoe's a nurse"
be(plural, present)     --> [are].
be(plural, present)     --> [am].
be(_, past)             --> [was].
be(_, past)             --> [were].
be(base, present)       --> [be].
be(gerund, present)     --> [being].
be(participle, present) --> [been].

have(singular) --> [has].
have(plural)   --> [have].

auxiliary(singular, base, present) --> [does].
auxiliary(plural, base, present)   --> [do].
auxiliary(_, base, past)           --> [did].
auxiliary(_, base, future)         --> [will].
auxiliary(Form, base, future)      --> be(Form, present), [going, to].
auxiliary(Form, participle, past)  --> have(Form).

after_auxiliary(Form, not(V))      --> [not], negated(predicate(Form), V).
after_auxiliary(Form, hedge(P, V)) --> adverb(P), after_auxiliary(Form, V).
after_auxiliary(Form, V)           --> predicates(Form, V).

% "Not" covers a list with "or", and only the first item of one with "and".
negated(Item, V) --> group(Item, A), ( rest(Item, or, B), { V = or(A, B) } ; { V = A } ).

modal(V)      --> [can], fillers, ability(V).
modal(V)      --> [must], fillers, [be], after_be(_, V), { \+ V = not(_) }.
modal(does([Modal | Parts])) --> [Modal], { memberchk(Modal, [must, should]) }, fillers, infinitive(Parts).

ability(not(V))      --> [not], negated(able, V).
ability(hedge(P, V)) --> adverb(P), ability(V).
ability(V)           --> joined(able, V).
able(does([is, able, to | Parts])) --> infinitive(Parts).

infinitive([Base | Parts]) --> ahead(Base), verb(base, _), after_verb(Base, Parts).

filler --> listed_word(filler, _).
filler --> [all].
filler --> [both], \+ ( word(_), [and] ).
fillers --> [].
fillers --> filler, fillers.

action(Form, V) --> verb(Form, Verb), verb_phrase(Verb, V), ( [] ; [too] ; [as, well] ).

verb_phrase(Verb, V)       --> { memberchk(Verb, [becomes, remains]) }, !, complements(_, V).
verb_phrase(gets, gets(W)) --> word(W), { noun_number(W, singular) }, \+ word(_).
verb_phrase(gets, V)       --> passive(V).
verb_phrase(gets, does([has, N])) --> objects(N), { \+ N = bare([_]) }.
verb_phrase(Verb, does([Verb | Parts])) --> after_verb(Verb, Parts), { Parts \== [] -> true ; \+ listed(needs_object, Verb) }.

after_verb(_, Ms)              --> manner(Ms).
after_verb(Verb, [to | Parts]) --> { listed(takes_infinitive, Verb) }, [to], infinitive(Parts).
after_verb(Verb, [N, to, To])  --> { listed(giving, Verb) }, ( [P], { accusative(P), To = pronoun(P) } ; individual(_, To) ), objects(N).
after_verb(_, Parts)           --> objects(N), after_object(N, Parts).
after_verb(_, Parts)           --> manner(Ms), prepositions(Ps), objects(N), manner(Later), { append([Ms, Later, Ps, [N]], Parts) }.
after_verb(_, Parts)           --> manner(Ms), prepositions(Ps), objects(N), after_object(N, Rest), { append([Ms, Ps, Rest], Parts) }.
after_verb(_, [P | Ms])        --> listed_word(particle, P), manner(Ms).
after_verb(_, [bare([Text])])  --> [number(_, Text)].
after_verb(_, [bare([W])])     --> degree(D), word(A), { atomic_list_concat([D, A], ' ', W) }.

after_object(N, Parts)  --> manner(Ms), { append(Ms, [N], Parts) }.
after_object(N, Parts)  --> prepositions(Ps), objects(Target), manner(Ms), { append([Ms, [N], Ps, [Target]], Parts) }.
after_object(N, [P, N]) --> listed_word(particle, P).

prepositions([P])    --> preposition(P).
prepositions([of])   --> [of].
prepositions([P])    --> listed_word(particle, P), \+ { listed(preposition, P) }.
prepositions([P, Q]) --> listed_word(particle, P), ( preposition(Q) ; [of], { Q = of } ).
prepositions([next, to])      --> [next, to].
prepositions([in, front, of]) --> [in, front, of].
prepositions([W, than])       --> ( word(W) ; [more], { W = more } ), [than], \+ [number(_, _)].

manner([]) --> [].
manner([W | Ms]) --> listed_word(manner, W), manner(Ms).
manner([W | Ms]) --> word(W), { ends_in_ly(W) }, manner(Ms).
manner([D, W | Ms]) --> degree(D), manner([W | Ms]).
manner([D]) --> degree(D), { ends_in_ly(D) }.
manner([a, lot | Ms]) --> [a, lot], manner(Ms).
manner([D, W | Ms]) --> [D], { memberchk(D, [every, last, this, next]) }, listed_word(period, W), manner(Ms).

after_be(Form, hedge(P, V)) --> adverb(P), after_be(Form, V).
after_be(Form, V)           --> filler, after_be(Form, V).
after_be(_, hedge(P, V))    --> likelihood(P), prospect(V).
after_be(Form, V)           --> complements(Form, V), ( [] ; [too] ; [as, well] ).

prospect(V)              --> [to], predicates(base, V).
prospect(not(V))         --> ( [not, to] ; [to, not] ), predicate(base, V).
prospect(V)              --> [of], predicates(gerund, V).
prospect(does([has, N])) --> [of], object(N).

% The longest list comes first, but a verb ends it: "they are tired and slow", "they are ill and cough".
complements(Form, V) --> group(signed(Form), A), ( rest(later_complement(Form), Op, B), { V =.. [Op, A, B] } ; { V = A } ).

signed(Form, not(V)) --> [not], negated(complement(Form), V).
signed(Form, V)      --> complement(Form, V).

later_complement(Form, V) --> \+ further_statement(Form), fillers, signed(Form, V).
later_complement(Form, hedge(P, V)) --> adverb(P), signed(Form, V).

further_statement(Form)     --> [W], { verb(W, Form, _), \+ listed(adjective, W) }.
further_statement(Form)     --> { Form == singular }, word(W), { noun_number(W, plural), \+ noun_number(W, singular) }.
further_statement(_)        --> [letter(_)].
further_statement(_)        --> individual(Number, _), { Number == plural }. % "and the hose leaks"

complement(_, V)                 --> article, classified(singular, V).
complement(_, V)                 --> ahead(the), individual(_, N), { predicative(N, V) }.
complement(_, V)                 --> \+ [the], individual(_, N), { predicative(N, V) }.
complement(_, not(same(N)))      --> ( [different, from] ; [distinct, from] ; [other, than] ), object(N).
complement(_, not(same(pronoun(each_other)))) --> ( [different] ; [distinct] ), ( [] ; [people] ; [things] ).
complement(_, same(N))           --> ( [the, same, as] ; [equal, to] ), object(N).
complement(_, same(pronoun(each_other)))  --> [the, same].
complement(_, V)                 --> [able, to], joined(able, V).
complement(_, not(V))            --> [unable, to], able(V).
complement(_, role([friend], N)) --> [friends, with], objects(N).
complement(Form, V)              --> { Form \== singular }, \+ listed_word(value, _), classified(plural, V).
complement(_, V)                 --> passive(V).
complement(_, V)                 --> ahead(W), \+ adjective(_), action(gerund, V0), { V0 = does([Verb]) -> V = doing(W, Verb) ; V = V0 }.
complement(_, V)                 --> attribute(A), after_attribute(A, V).
complement(_, does([is | Parts])) --> prepositions(Ps), objects(N), after_object(N, Rest), { append(Ps, Rest, Parts) }.
complement(_, does([is, D, W, than, N])) --> [D], { memberchk(D, [more, less]) }, word(W), [than], objects(N).
complement(_, does([is, as, W, as, N]))  --> [as], word(W), [as], objects(N).
complement(_, is(W))             --> listed_word(particle, W).
complement(_, is(Text))          --> [number(_, Text)], ( [] ; [years, old] ).

predicative(owned(N, Words), role(Words, N)) :- !.
predicative(the(Words, _), is_the(Words)) :- !.
predicative(N, same(N)).

classified(Number, V) --> nominal(Number, Ms, Noun), after_class(Number, Ms, Noun, V).
after_class(_, Ms, Noun, is_a(kind(Ms, Noun, exists))) --> [].
after_class(_, [], Noun, V)        --> { memberchk(Noun, [kind, type, sort]) }, !, [of], classified(_, V).
after_class(_, Ms, Noun, role(Words, N)) --> [of], objects(N), { append(Ms, [Noun], Words) }.
after_class(Number, Ms, Noun, is_a(kind(Ms, Noun, V))) --> relative(Number, V).
after_class(_, Ms, Noun, is_a(kind(Ms, Noun, V))) --> preposition(P), objects(N), { placement(P, Noun, N, V) }.

placement(with, _, N, does([has, N])) :- !.
placement(P, _, N, does([is, P, N])) :- memberchk(P, [in, from, near]), !.
placement(P, Noun, N, does([is, a, Singular, P, N])) :- singular(Noun, Singular).

passive(by([Verb], N)) --> verb(participle, Verb), [by], objects(N).

attribute(W) --> word(W).
attribute(A) --> degree(D), word(W), { atomic_list_concat([D, W], ' ', A) }.

after_attribute(A, is(Attribute)) --> manner(Ms), { atomic_list_concat([A | Ms], ' ', Attribute) }.
after_attribute(A, does([is, A, to | Parts])) --> { listed(takes_infinitive, A) }, [to], infinitive(Parts).
after_attribute(A, does([is, A, by, bare([Text])])) --> { A == divisible }, [by, number(_, Text)].
after_attribute(A, does([is, A, N])) --> { verb(A, participle, Verb), listed(giving, Verb) }, \+ \+ article, objects(N). % "is paid a bonus"
after_attribute(A, does([is, A | Parts])) --> ( prepositions(Ps) ; [than], { Ps = [than] } ), \+ [number(_, _)],
                                              objects(N), after_object(N, Rest), { append(Ps, Rest, Parts) }.

verb(Form, Verb) --> [W], { verb(W, Form, Verb) }.
