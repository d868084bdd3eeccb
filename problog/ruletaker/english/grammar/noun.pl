% Noun phrases. One that names an individual is
%   name(Text)   letter(Text)   labelled(Noun, Letter)   pronoun(Word)
%   the(Words, Number)   bare(Words)   owned(Owner, Words)
% and one that ranges over a kind is
%   some(Kind)   any(Kind)   all(Kind)   no(Kind)   plural(Kind)   other(Kind)   share(Probability, Kind)
% where Kind is kind(Modifiers, Noun, Predicate), and the predicate "exists" restricts nothing.
% The modifiers of "someone" and its like are the word "unspoken", since the noun is.

subject(N, Number) --> group(subject_phrase(First), A), more_subjects(A, First, N, Number).
more_subjects(A, First, A, Number) --> { A = and(_, _) -> Number = plural ; Number = First }.
more_subjects(A, _, N, Number) --> rest(subject_phrase, Op, B), { N =.. [Op, A, B], ( Op == and -> Number = plural ; true ) }.

subject_phrase(N) --> subject_phrase(_, N).

subject_phrase(Number, pronoun(P))  --> [P], { nominative(P, Number) }.
subject_phrase(Number, N)           --> individual(Number, N0), placed(N0, N).
subject_phrase(Number, N)           --> quantifier(Q, Number), restricted(Number, Kind), { N =.. [Q, Kind] }.
subject_phrase(singular, N)         --> [W], { indefinite(W, Q, Noun) }, after_indefinite(V), { N =.. [Q, kind(unspoken, Noun, V)] }.
subject_phrase(Number, all(kind([], Noun, V))) --> [W], { free_relative(W, Noun) }, predicates(singular, V), { Number = singular }.
subject_phrase(plural, all(kind([], people, V))) --> ( [those] ; [all, those] ; [all] ), relative(plural, V).
subject_phrase(_, share(P, Kind))      --> proportion(P), optional(of), optional(all), optional(the), restricted(plural, Kind).
subject_phrase(_, share(number(P), kind(Ms, Noun, exists))) --> [number(A, _)], nominal(_, Ms, Noun), out_of, [number(B, _)], { ratio(A, B, P) }.
subject_phrase(_, all(Kind))           --> [each, of, the], restricted(plural, Kind).
subject_phrase(plural, plural(Kind))   --> restricted(plural, Kind).
subject_phrase(plural, all(kind(Ms, Noun, V))) --> [the], nominal(plural, Ms, Noun), relative(plural, V).
subject_phrase(singular, bare(Words))  --> mass(Words).
subject_phrase(singular, name(Text))   --> [number(_, Text)], ahead(is).

objects(N) --> joined(object, N).

object(pronoun(P))  --> [P], { accusative(P) }.
object(N)           --> individual(_, N).
object(N)           --> quantifier(Q, Number), nominal(Number, Ms, Noun), object_kind(Number, Ms, Noun, Kind), { N =.. [Q, Kind] }.
object(N)           --> [W], { indefinite(W, Q, Noun) }, after_indefinite(V), { N =.. [Q, kind(unspoken, Noun, V)] }.
object(other(kind([], Noun, V))) --> [W, else], { indefinite(W, some, Noun) }, after_indefinite(V).
object(other(Kind)) --> [another], nominal(singular, Ms, Noun), object_kind(singular, Ms, Noun, Kind).
object(other(kind([], person, exists))) --> [another], \+ word(_).
object(pronoun(each_other)) --> ( [each, other] ; [one, another] ).
object(plural(Kind)) --> nominal(plural, Ms, Noun), object_kind(plural, Ms, Noun, Kind).
object(bare([W]))   --> adjective(W).
object(bare(Words)) --> optional(some), mass(Words).
object(bare([a, lot, of | Words]))   --> ( [a, lot, of] ; [lots, of] ), words(_, Words).
object(bare([Text | Words]))         --> [number(_, Text)], words(_, Words).
object(bare([a | Words]))            --> article, words(singular, A), [of], words(_, B), { append(A, [of | B], Words) }.
object(bare([Text]))                 --> article, [number(_, Text)].
object(bare([Article, L]))           --> [Article, letter(L)], { memberchk(Article, [a, an]) }.

object_kind(_, Ms, Noun, kind(Ms, Noun, exists)) --> [].
object_kind(Number, Ms, Noun, kind(Ms, Noun, V)) --> relative(Number, V).
object_kind(_, [], Noun, kind([], thing, role([Noun], N))) --> [of], ( individual(_, N) ; [P], { accusative(P), N = pronoun(P) } ).

individual(Number, N) --> named(Number0, N0), possessed(Number0, N0, Number, N).
individual(Number, N) --> [W], { possessive(W, P) }, optional(own), words(Number0, Words), possessed(Number0, owned(pronoun(P), Words), Number, N).
individual(Number, owned(N, Words)) --> [W, '\'s'], { indefinite(W, Q, Noun), N =.. [Q, kind([], Noun, exists)] },
                                        \+ ( adjective(_), \+ word(_) ), words(Number, Words).
individual(Number, owned(N, Words)) --> quantifier(Q, singular), nominal(singular, Ms, Noun), ['\'s'], words(Number, Words),
                                        { N =.. [Q, kind(Ms, Noun, exists)] }.

named(singular, name(Text))          --> [name(Text)].
named(singular, letter(L))           --> [letter(L)].
named(Number, N)                     --> definite, words(Number, Words), described(Words, Number, N).
named(singular, labelled(Noun, L))   --> ( [] ; article ; [the] ), noun(singular, Noun), [letter(L)].
named(singular, bare([Noun, Text]))  --> optional(the), noun(singular, Noun), [number(_, Text)].
named(singular, bare([W]))           --> word(W), ahead('\'s').

described(Words, Number, the(Words, Number)) --> [].
described(Words, _, owned(N, Words))         --> [of], object(N).

possessed(Number, N, Number, N) --> [].
possessed(_, Owner, Number, N)  --> ['\'s'], \+ ( adjective(_), \+ word(_) ), words(Number0, Words), possessed(Number0, owned(Owner, Words), Number, N).

% "The light in the hall" is one more name.
placed(N, N) --> [].
placed(the(Words, singular), at(the(Words, singular), [P, Place])) --> preposition(P), individual(_, Place).

definite --> [the].
definite --> [that].
definite --> [this].
definite --> [those].
definite --> [these].

article --> [a].
article --> [an].

quantifier(some, singular) --> article.
quantifier(some, singular) --> [at, least, number(1.0, _)].
quantifier(some, singular) --> [number(1.0, _)], \+ \+ ( word(W), { listed(general, W) } ).
quantifier(any, _)         --> [any].
quantifier(no, _)          --> [no].
quantifier(no, plural)     --> [none, of, the].
quantifier(all, Number)    --> universal(Number).

universal(singular) --> ( [every] ; [each] ).
universal(_)        --> [all].
universal(plural)   --> [all], optional(of), [the].

indefinite(someone, some, person).      indefinite(something, some, thing).
indefinite(somebody, some, person).     indefinite(anything, any, thing).
indefinite(anyone, any, person).        indefinite(everything, all, thing).
indefinite(anybody, any, person).       indefinite(nothing, no, thing).
indefinite(everyone, all, person).      indefinite(nobody, no, person).
indefinite(everybody, all, person).

free_relative(whoever, person).
free_relative(whatever, thing).

nominative(he, singular).   nominative(she, singular).   nominative(it, singular).
nominative(they, plural).   nominative(you, plural).     nominative(we, plural).   nominative(i, plural).

accusative(him).   accusative(her).   accusative(it).   accusative(them).   accusative(you).   accusative(me).   accusative(us).
accusative(himself).   accusative(herself).   accusative(itself).   accusative(themselves).   accusative(themself).   accusative(yourself).

possessive(his, he).      possessive(her, she).    possessive(its, it).   possessive(their, they).
possessive(your, you).    possessive(my, i).       possessive(our, we).

% A kind, with what restricts it.
restricted(Number, kind(Ms, Noun, V)) --> nominal(Number, Ms, Noun), restriction(Number, V).
restricted(Number, kind([], thing, role(Words, N))) --> words(Number, Words), [of], individual(_, N).

restriction(_, exists)   --> [].
restriction(Number, V)   --> qualifier(Number, A), ( { V = A } ; relative(Number, B), { V = and(A, B) } ).
restriction(Number, V)   --> relative(Number, V).

qualifier(_, does([has, N]))      --> [with], objects(N).
qualifier(_, not(does([has, N]))) --> [without], objects(N).
qualifier(_, does([is, P, N]))    --> preposition(P), { P \== with }, objects(N).
qualifier(_, not(V))              --> comma, ( [except], optional(for) ; [other, than] ; [but] ), exception(V), comma.
qualifier(_, V)                   --> action(gerund, V), { V = does([_, _ | _]) }.
qualifier(_, V)                   --> passive(V).
qualifier(_, does([is, W, than, N])) --> word(W), [than], object(N).

exception(V) --> joined(excepted, V0), { either_of(V0, V) }.
excepted(same(name(Text)))            --> [name(Text)].
excepted(is_a(kind(Ms, Noun, exists))) --> nominal(plural, Ms, Noun).
either_of(and(A, B0), or(A, B)) :- !, either_of(B0, B).
either_of(V, V).

after_indefinite(V) --> restriction(singular, V).
after_indefinite(V) --> joined(quality, A), ( { V = A } ; relative(singular, B), { V = and(A, B) } ).
quality(is(W)) --> word(W), { \+ verb(W, singular, _) }.

relative(Number, V) --> relative_clause(Number, A), ( { V = A } ; link(Op), relative_clause(Number, B), { V =.. [Op, A, B] } ).
relative_clause(Number, V) --> relative_pronoun, predicates(Number, V).
relative_clause(_, by([Verb], N)) --> ( relative_pronoun ; [whom] ), subject_phrase(Number, N), verb(Number, Verb).
relative_clause(_, whose(Words, V)) --> [whose], words(Number, Words), predicates(Number, V).

relative_pronoun --> [who].
relative_pronoun --> [that].
relative_pronoun --> [which].

nominal(Number, [], Noun)       --> noun(Number, Noun).
nominal(Number, [M | Ms], Noun) --> modifier(M), between_modifiers, nominal(Number, Ms, Noun).
between_modifiers --> [].
between_modifiers --> [','].
between_modifiers --> comma, [and].

% The words of a description: "fire alarm". They take no commas.
words(Number, [Noun])      --> noun(Number, Noun).
words(singular, [W])       --> adjective(W), \+ word(_).
words(Number, [M | Words]) --> modifier(M), words(Number, Words).

% Words with no determiner. They hold no name, and no adverb comes first, or "Now Ann" would be one.
mass([W])         --> \+ [name(_)], words(singular, [W]).
mass([M | Words]) --> \+ [name(_)], modifier(M), { \+ ends_in_ly(M), ( listed(manner, M) -> listed(adjective, M) ; true ) }, mass(Words).

noun(Number, W) --> any_word(W), { noun_number(W, Number), \+ listed(adjective, W) }.
noun(singular, W) --> word(W), { listed(noun_too, W) }.

modifier(W) --> any_word(W), { \+ noun_number(W, plural) -> true ; listed(plural_modifier, W) }.
modifier(W) --> degree(D), word(A), { atomic_list_concat([D, A], ' ', W) }.

any_word(W) --> [name(Text)], { downcase_atom(Text, W) }.
any_word(W) --> word(W).

adjective(W) --> word(W), { listed(adjective, W) }.

% A word that is no part of the grammar. Where there is none, the reading notes how far it came.
word(W, Tokens, Rest) :-
    (   Tokens = [W | Rest], content(W) -> true
    ;   length(Tokens, Left), reached(Left), fail
    ).

listed_word(List, W) --> [W], { listed(List, W) }.
preposition(P) --> listed_word(preposition, P).
degree(D)      --> listed_word(degree, D).
