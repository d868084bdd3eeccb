% Sorts support tickets. A model reads each one, and these rules say what to do about it.
%
%   logictool problog examples/tickets.pl --scorer cross-encoder/nli-deberta-v3-base

:- use_module(library(db)).
:- csv_load('tickets.csv', ticket).

statement(refund, "The customer wants money back.").
statement(broken, "Something is not working.").
statement(leaving, "The customer may close their account.").

scored(Text, Statement)::says(Id, Topic) :- ticket(Id, _, Text), statement(Topic, Statement).

billing(Id) :- says(Id, refund).
engineering(Id) :- says(Id, broken), \+billing(Id).

urgent(Id) :- says(Id, leaving).
0.9::urgent(Id) :- engineering(Id), ticket(Id, 'business', _).

query(billing(_)).
query(engineering(_)).
query(urgent(_)).
