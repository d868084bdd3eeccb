% The ways to state a probability: adverb(P), or number(P) where it is spelt out.

adverb(adverb(P)) --> [adverb(P)].
adverb(P)         --> [','], phrase_of_chance(P), [','].

% Before a statement.
leading(adverb(P)) --> [adverb(P)], comma.
leading(P)         --> phrase_of_chance(P), comma.
leading(P)         --> [there, is], chance(P), optional(that).
leading(P)         --> [it, is], likelihood(P), [that].
leading(adverb(P)) --> [it, is, adverb(P)], ( [true] ; [the, case] ), [that].
leading(P)         --> optional(the), measure_noun, ( [is] ; [are] ), probability(P), [that].

% After one.
trailing(adverb(P)) --> [adverb(P)].
trailing(P)         --> phrase_of_chance(P).
trailing(P)         --> ['('], ( [] ; measure_noun ; [letter('P'), =] ; measure_noun, [=] ), probability(P), ( [] ; measure_noun ), [')'].
trailing(number(P)) --> [with], percentage(P).

phrase_of_chance(P)         --> [with], chance(P).
phrase_of_chance(number(P)) --> optional(in), proportion(number(P)), optional(of), optional(all), optional(the), ( [time] ; [cases] ).
phrase_of_chance(number(P)) --> optional(in), [number(A, _)], ( [times] ; [time] ; [cases] ), out_of, [number(B, _)], { ratio(A, B, P) }.
phrase_of_chance(number(P)) --> optional(in), [number(A, _)], out_of, [number(B, _), times], { ratio(A, B, P) }.

% "a 40% chance", "probability 0.7"
chance(P) --> determiner, probability(P), measure_noun.
chance(P) --> determiner, measure_noun, ( [] ; [of] ; [=] ; [','] ), probability(P).
determiner --> ( [] ; article ; [the] ).

likelihood(P)         --> probability(P), ( [likely] ; [certain] ; [probable] ).
likelihood(adverb(P)) --> [adverb(P)].

measure_noun --> ( [prior] ; [overall] ; [base] ), measure_noun.
measure_noun --> ( [probability] ; [chance] ; [chances] ; [likelihood] ; [risk] ; [certainty] ).

% "The probability that it rains is 0.3", "There is a 30% chance of rain".
measured(hedge(P, S)) --> optional(the), measure_noun, event(S0), conditioned(S0, S), comma, ( [is] ; [are] ; [equals] ), probability(P).
measured(hedge(P, S)) --> [there, is], chance(P), ahead(of), event(S).
conditioned(S, S) --> [].
conditioned(S, when(S, C)) --> comma, if, condition(C).

event(S)          --> optional(that), clauses(S).
event(S)          --> [of], joined(happening, S).
event(says(N, V)) --> [for], subject(N, _), [to], predicates(base, V).
happening(says(N, V)) --> subject(N, _), predicates(gerund, V).
happening(S)          --> [there, being], existing(S).
happening(there(N))   --> object(N).

probability(number(0.5)) --> ( [even] ; ['fifty-fifty'] ; ['50-50'] ; [number(50.0, _), /, number(50.0, _)] ), !.
probability(P)         --> proportion(P).
probability(number(P)) --> [number(P, _)].

proportion(number(P)) --> percentage(P).
proportion(number(P)) --> [number(A, _)], ( out_of ; [/] ), [number(B, _)], { ratio(A, B, P) }.
proportion(number(P)) --> ( [number(A, _)] ; article, { A = 1 } ; { A = 1 } ), [W], { denominator(W, B), ratio(A, B, P) }.

percentage(P) --> [number(N, _)], ( ['%'] ; [percent] ; [per, cent] ), { P is N / 100 }.

out_of --> ( [in] ; [out, of] ), optional(every).

ratio(A, B, P) :- B > 0, P is float(A) / B.

denominator(half, 2).
denominator(third, 3).     denominator(thirds, 3).
denominator(quarter, 4).   denominator(quarters, 4).
denominator(fourth, 4).    denominator(fourths, 4).
denominator(fifth, 5).     denominator(fifths, 5).
denominator(sixth, 6).     denominator(sixths, 6).
denominator(eighth, 8).    denominator(eighths, 8).
denominator(tenth, 10).    denominator(tenths, 10).
