"""English words that matter in a short answer. Any other word is harmless."""

ROLES = {
    # Words that change what is said of a value.
    "not": """not no never neither nor none isnt arent cannot cant dont doesnt wrong incorrect false untrue mistake
        mistaken except unless instead without unlike differs different neg lnot reject rejected ignore ignoring""",
    "above": """greater more larger bigger higher above beyond exceed exceeds exceeding exceeded least past upwards
        upward surpass surpasses excess""",
    "below": "less fewer smaller under below beneath most almost nearly short shy maximum downwards tops",
    "than": "than compared far away outside",
    "between": "between",
    "lower": "lower",
    "upper": "upper",
    "bound": "bound bounds bounded limit ceiling",
    "change": """twice double doubled triple tripled thrice half halved halve halves third thirds quarter quarters tenth
        tenths hundredth hundredths thousandth thousandths dozen hundred hundreds thousand thousands permille
        inverse inverted reciprocal complement complementary opposite negated negation square cube root power
        subtract subtracted add added divide divided multiply multiplied recurring repeating
        truncated shifted scaled folded skew skewed mixture unnormalised unnormalized""",
    "log": "logarithm logit",
    "or": "either otherwise alternatively else depending",
    "maybe": "maybe perhaps possibly probably think guess believe",
    "number": "zero one two three four five six seven eight nine ten",
    "per": "per",
    "about": "about approx approximately around roughly circa ca exactly",
    # Names of quantities.
    "answer": "answer ans final result solution correct right option choice choose pick select",
    "probability": "probability probabilities prob chance chances sure certain confident",
    "mean": "expected",
    "variance": "variances vars",
    "sd": "sds",
    "covariance": "covariance covariances cov",
    "correlation": "correlation corr cor",
    "independent": "independent independently uncorrelated",
    "df": "df dof",
    "scale2": "scalesquared",
    "location": "centre center centred centered",
    "information": "fisher",
    "bayes factor": "bf",
    "against": "against",
    "median": "median",
    "mle": "mle",
    "odds": "odds",
    "interval": """interval intervals ci cri credible credibility confidence range quantile quantiles level
        percentile percentiles""",
    "hpd": "hpd hdi hpdi",
    "sample": "sample empirical observed",
    "proportion": "proportion frequency",
    "convention": "parameterisation parameterization parametrisation parametrization convention form notation",
    # What holds a sentence together. A word of two letters that is not listed may be taken for a product.
    "since": "if assuming suppose supposing although though",
    "with": "with given using from for by via after before updating combining toward towards",
    "but": "but whereas while however vs versus",
    "which": "which meaning",
    "it": "it this that",
    "respectively": "respectively resp",
    "grammar": "the an of in on at we my me us he do am up oh ok um uh",
}

PHRASES = [
    (r"\bnot (?:\w+ )?sure(?: but| though| tho)?\b", "maybe"),
    (r"\b(?:anything|everything|all) but\b|\b(?:other|rather) than\b|(?<=\()[~¬!](?=[a-z가-힣])", "not"),
    (r"\bfalse[- ](?:positive|negative|alarm)s?\b|\bnegative(?= (?!bin)[a-z]{4})", "outcome"),
    (r"\b(?:most|more) (?:likely|probable|plausible)\b(?! than)|\bor so\b|\bmore or less\b", "about"),
    (r"\b(?:as|from|see|shown|the) (?:above|below)\b", "earlier"),
    (r"\b(?:under|over)(?= (?:the|an?|this|our) )", "with"),
    (r"\b(?:up|down) from\b", "than"),
    (r"(?<![/\d.])\d+(?:\.\d+)?(?:st|nd|rd|th)\b(?! (?:percent|quant)ile)", "nth"),
    (r"(?<=\d)(?:st|nd|rd|th)(?= (?:percent|quant)ile)", ""),
    (r"\bsquared?[- ](?:error|loss)", "loss"),
    (r"\blower than\b", "less than"),
    (r"\bup to\b(?! a| some| const)", "most"),
    (r"\b[a-z]+illions?(?:ths?)?\b|\bper ?mille?\b", "thousand"),
    (r"\bplus(?: or |[-/ ])minus\b", "±"),
    (r"\bmaximum[- ]a[- ]posteriori\b", "map"),
    (r"\bmax(?:imum)?[- ]likelihood\b", "mle"),
    (r"\bstandard error\b", "sd"),
    (r"\bbayes'?s? factor\b|\b(?:marginal )?likelihood ratio\b|\bodds ratio\b", "bf"),
    (r"\bratio of (?:the )?posterior(?: odds)? to (?:the )?prior odds\b", "bf"),
    (r"\bmarginal likelihoods\b", "evidence"),
    (r"\bdegrees? of freedom\b|\bd\.(?:o\.)?f\b\.?", "df"),
    (r"\bscale(?: parameter)?(?:[- ]squared| ?\^ ?\{?2\}?)|\bsquared? scale\b", "scalesquared"),
    (r"(?<=\d)-to-(?=\d)", "to"),
    (r"\bstandard deviations\b", "sd"),
    (r"\bup to (?:an? |some )?(?:\w+ ){0,2}(?:constant(?: factor)?|proportionality|normali[sz]ation)", "propto"),
    (r"\bhighest (?:posterior )?density\b", "hpd"),
    (r"\b(?:the )?likelihood(?= that| of)", "probability"),
    (r"\b(?:(?<=posterior )|(?<=prior )|(?<=the )|(?<=with )|^)means\b", "mean"),
    (r"\bon average\b|\bas expected\b", "typically"),
    (r"(?<=\d )in(?= (?:every )?\d)(?: every)?|\bout of every\b", "over"),
    (r"(?:(?<=[\d/])|(?<=\d )|(?<=per ))min\b(?! ?[(_])", "minutes"),
    (r"(?<=\d )(?:times(?: (?:more|higher|greater))?(?! ?[\d(]| the| two| ten| that)|square(?= [a-z]))\b", "units"),
    (r"(?:(?<=\d)|(?<=\d ))x(?= ?10 ?(?:\^|\*\*))|(?<=\d )x(?= \d)", "times"),
    (
        r"(?<![-+*/^])\b(?:(?:up )?to )?\d ?(?:s\.?f\b\.?|d\.?p\b\.?|sig\.? ?figs?\.?|significant \w+"
        r"|decimal places?|decimals|digits)(?!\w)",
        "rounded",
    ),
]

# The two outcomes of a trial, as every course codes them (1 and 0), a statement about a new observation,
# words that point to one of several things by its place, and the numbered parts of work or of a book.
IDEAS = {
    "success": "success successes succeed succeeds succeeding head heads win wins winning hit hits",
    "failure": "failure failures fail fails failing tail tails lose loses losing miss misses",
    "prediction": "predictive predicted prediction forecast",
    "order": "first second third former latter last order reverse reversed",
    "place": """page pages pg pgs pp sheet sheets side slide slides line lines cell chunk section chapter appendix
        figure fig table equation eq eqn photo photos picture pictures pic image img scan screenshot attachment
        file document doc""",
}

# Other words for the labels that models commonly give their hypotheses.
HYPOTHESES = {
    "sick": "sick ill disease diseased infected present",
    "well": "well healthy uninfected absent",
    "spam": "spam",
    "ham": "ham legitimate legit",
    "fair": "fair unbiased",
    "biased": "biased unfair loaded trick",
    "defective": "defective faulty bad",
    "good": "good working",
    "guilty": "guilty",
    "innocent": "innocent",
}
