% The words of the forms in formulas.pl. One line adds a connective, a wording or a synonym.

% reading(Kind, Words): a sentence with one of these has that form and no more, so other words can say it.
% "When" gives way only before a denial, as it may give a time. "Once" always does, "until" an order, and "assuming" a stipulation.
reading(sa,      "if|when|whenever|every time|provided that|providing that|as long as|so long as|in the event that|on condition that").
reading(na,      "only if|only when|unless|only on condition that|only provided that").
reading(cause,   "because|since|so|and so|and therefore|given that").
reading(all,     "all|every|each|any").
reading(no,      "no").
reading(only,    "only").
reading(some,    "some").
reading(not_all, "not all|not every").

% wording(Form, Words, Needs): Words say Form, where a sentence meets all the Needs.
% {a} and {b} stand for its parts. The needs are:
%
%   affirmed(X)   X, as it is said, has no negative word, and no "any" that depends on one
%   denied(X)     it has one
%   clause(X)     the term X is said with "who" or "that"
%   noun(X)       it is said as a noun
%   flat(a)       the condition is a plain fact, with no clause inside it
%   unturned      the condition, or the subject, is the one that the text has
%   in_place      the parts also keep their order
%   unchanged     the text has "if" too, and its main clause stays, with its subject first
%   named         the subjects are two certain things
%   brief         both parts are a few words long
%   timeless      neither part is an event that comes before the other
%   real          the condition is not supposed against the facts, conceded or compared with
%   inference     the reason is offered as evidence, and is not the point of the sentence
%   timed         the text has a "when" that may give a time, and so has to stay
%   bare          nothing stands before the sentence that could pass to its first part

wording(sa(a, b),      "if {a}, {b}",       []).
wording(sa(a, b),      "if {a}, then {b}",  [unchanged]).
wording(sa(a, b),      "{b} if {a}",        [in_place]).
wording(sa(a, b),      "{b} if {a}",        [unturned, brief]).
wording(sa(a, b),      "{b} if {a}",        [brief, affirmed(a), affirmed(b), named]).
wording(sa(a, b),      "{b} when {a}",      [timed]).

wording(na(a, b),      "{b} only if {a}",   [affirmed(a), affirmed(b), unturned, real]).
wording(na(a, b),      "{b} only if {a}",   [flat(a), affirmed(b), unturned, real]).
wording(na(a, b),      "{b} only if {a}",   [affirmed(a), affirmed(b), timeless]).
wording(na(a, not(b)), "{b} unless {a}",    [affirmed(a), unturned, real]).
wording(na(a, not(b)), "{b} unless {a}",    [affirmed(a), denied(b), timeless]).
wording(na(a, not(b)), "unless {a}, {b}",   [affirmed(a), unturned, real]).

wording(cause(a, b),   "because {a}, {b}",  []).
wording(cause(a, b),   "since {a}, {b}",    [inference]).
wording(cause(a, b),   "{b}, since {a}",    [inference]).
wording(cause(a, b),   "{a}, so {b}",       [inference, bare]).

% With no quantifier, a plural is as general as "all": "students who do not pay cannot enter".
wording(all(a, b),     "all {a} {b}",       [affirmed(a), affirmed(b)]).
wording(all(a, b),     "any {a} {b}",       [clause(a), affirmed(a), affirmed(b)]).
wording(all(a, b),     "any {a} {b}",       [clause(a), denied(a), denied(b), unturned]).
wording(all(a, b),     "any {a} {b}",       [clause(a), denied(a), denied(b), brief]).
wording(all(a, b),     "{a} {b}",           [clause(a), denied(a), denied(b), unturned]).
wording(all(a, b),     "{a} {b}",           [clause(a), denied(a), denied(b), timeless, brief]).
wording(only(a, b),    "only {a} {b}",      [affirmed(a), affirmed(b), noun(a), brief]).
wording(only(a, b),    "only {a} {b}",      [affirmed(a), affirmed(b), brief, timeless]).
wording(no(a, b),      "no {a} {b}",        [affirmed(a), affirmed(b)]).
wording(some(a, b),    "some {a} {b}",      [affirmed(a), unturned]).
wording(some(a, b),    "some {a} {b}",      [affirmed(a), affirmed(b), noun(a), brief]).
wording(not_all(a, b), "not all {a} {b}",   [affirmed(a), affirmed(b), unturned]).

% {same} is the comparative of the text, {opposite} the other end of its scale, and {not as} is "not as tall as".
wording(more(a, b),    "{a} {same} {b}",     []).
wording(less(a, b),    "{a} {opposite} {b}", []).
wording(not_as(a, b),  "{a} {not as} {b}",   []).

% synonyms(Place, Words): any of the Words can stand for another, and the rest of the sentence stays.
% The Place is opener (first, before a comma), fronted (before the first clause) or anywhere.
synonyms(opener,   "therefore|thus|hence|consequently").
synonyms(opener,   "as a result|as a consequence").
synonyms(fronted,  "because|since").
synonyms(anywhere, "provided that|as long as|so long as").
synonyms(anywhere, "whenever|every time").
