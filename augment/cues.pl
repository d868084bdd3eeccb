% cue(Kind, Patterns): a text is of the Kind if it has every one of the Patterns.
% In a pattern, | parts the choices, a * at the end of one stands for any ending, and $ for the end of the text.

% A question about the form of an argument. Contraposing a premise would turn modus tollens into modus ponens.
cue(form, ["parallel*|bold*|underlined|italici*|technique*|argumentative|proceeds|analogous"]).
cue(form, ["fallacy|fallacies|modus|syllogis*|contrapos*|converse|antecedent|consequent|symboli*|truth table"]).
cue(form, ["inference|logic*|deducti*", "rule|rules|law|form|forms|formula|notation|structure|features"]).
cue(form, ["valid|invalid|validity|sound", "argument|reasoning|inference|deduction", "is this|is the|whether|or"]).
cue(form, ["method of|methods of|strateg*|pattern|form of|structure|type of|kind of|line of", "argu*|reason*|persua*|discuss*|refut*|criticiz*|defend*"]).
cue(form, ["role|roles|function|functions|figure|figures", "argument*|reasoning|passage|claim|statement|play*|serve*"]).
cue(form, ["similar*|same|most like|closely like|resembl*|mirror*|matches|to that", "argument*|reasoning|flaw*|error*|logic*|inference|mistake*|above|following"]).
cue(form, ["flaw*", "both of the|exhibited"]).
cue(form, ["of the following ways|does which|in advancing|in responding|is used to|is offered|is presented|is intended to"]).
cue(form, ["respond*|counter*|challeng*|reply|replies|criticiz*|argue*|argument|reasoning|derive*|seeks|attempts|develop*|object*|undermine*", "by $|by doing|by arguing|by pointing"]).
cue(form, ["describe*|characteri*|related", "response|reply|how"]).
cue(form, ["responds to|response to|as a response|replies to", "by|point|assessment"]).

% A question about an argument, whose premises all have to stay.
cue(argument, ["conclusion|argument|reasoning|assum*|flaw*|weaken*|strengthen*|claim*"]).

% A question that counts the sentences, or a puzzle that does not assert them.
cue(counting, ["first|second|third|fourth|last|final", "sentence|statement|premise"]).
cue(puzzle, ["true|false|truth|lie|lies|lied|lying|wrong|correct|guess*|predict*|only one"]).

% An answer that only forward chaining in an open world gives, as in ProofWriter.
cue(open_world, ["true", "false", "unknown"]).

% A request for code. What else the text says specifies that code.
cue(code, ["function*|method*|program*|script*|query|code|algorithm*|class|array*|string*|loop*|variable*|regex|sql|api|statement|expression"]).

% A sentence that specifies code by itself.
cue(specification, ["function*|method*|program|script|query|code|algorithm|it|you", "return|returns|print|prints|output|outputs|throw|throws"]).

% A request to work on a text, whose very words may matter.
cue(wording, ["sentence*|text*|passage*|paragraph*|article*|statement*|premise*|hypothesis|phrase*|word*|review*|tweet*|email*|message*"]).
cue(wording, ["story|stories|poem|dialog*|conversation|argument|following|below|above|translat*|rewrite|paraphrase|rephrase|summar*|proofread"]).
cue(wording, ["grammar|grammatical*|spelling|punctuation|negat*|repeat|convert|uppercase|lowercase|capitali*|reverse|simplify|shorten|edit"]).
cue(wording, ["encode|letters|sentiment|tone|tense|passive|french|german|spanish|chinese"]).

% A heading, whose colon brings in no input.
cue(heading, ["instruction $|instructions $|task $|definition $|note $|rule $|rules $|system $|user $|human $"]).

cue(definition, ["refers to|refer to|defined as|is called|are called|known as|is termed|so called|by definition"]).

% The opening of a sentence that speaks of the other case of the one before.
cue(other_case, ["otherwise|else|if so|if not|this case|that case|that event|vice versa|conversely"]).
