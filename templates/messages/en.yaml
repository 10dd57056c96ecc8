homework: Bayesian inference homework
bank: Problem bank
sample-student: Sample Student {number}
sample-answer: The answer is {answer}.

sheet:
  name: Name
  id: Student ID
  due: Due
  answer: Answer
  point: "{points} point"
  points: "{points} points"
  how: How to answer.
  conventions: Conventions.
  rounding: >-
    These numbers are yours alone. Give an exact value, or round once, at the end, to at least three significant
    digits; give whole numbers in full.
  typing: Type answers like `3/7`, `0.429`, `sqrt(2)*x`, `Beta(a, b)` or `[0.12, 0.34]`, and a choice by its letter. LaTeX works too.
  proofs: In a proof, write one step to a line, with `propto` for $\propto$ and `+ const` for a constant.
  decimals: Type each number as a decimal, to at least three significant digits; give whole numbers in full.
  labelled: Start each answer on a new line with its label, as in "{example}".

# Only on the HTML sheet.
sheet-page:
  handing-in: Handing in.
  saving: >-
    Your typing is kept in this browser, unless the window is private. When you have finished, save the answer file and
    hand it in. To go on at another computer, save the file and open it there.
  preview: Preview.
  previewing: Under each box, what can be read in only one way is typeset in blue. The rest is shown as typed, and is marked all the same.
  no-scripts: You cannot type answers here, because scripts are blocked. Download this file, and open it in a browser such as Chrome or Firefox.
  as-text: "Or hand in a text file like this one:"
  no-draft: This browser cannot keep your typing. Save the answer file before you close the page.
  clear: Clear choice
  open: Open answer file
  save: Save answer file
  differences: The file has different answers
  choosing: What is on this page may be newer. Choose which to keep for these items. Blank items are filled from the file either way.
  on-page: This page
  in-file: The file
  keep-page: Keep this page's
  use-file: Use the file's
  cancel: Cancel

# Said by the HTML sheet's scripts, as plain text.
sheet-script:
  progress: "{done} of {all} answered"
  not-saved: Not yet saved to a file.
  up-to-date: Your saved file is up to date.
  out-of-date: Your saved file is out of date ({items}). Save it again.
  saved: Saved as {file}. Hand in the newest copy of that file.
  blank: "Still blank: {items}."
  opened: Opened {file}.
  opened-blank: "{file} holds no answers."
  garbled: Some characters could not be read. Check {items}.
  other-assignment: That file was saved from another assignment's sheet ({title}).
  other-student: That file is another student's ({id}).
  damaged: That file is damaged, or is not an answer file.
  unchanged: Nothing on this page was changed.
  unbalanced: A marked bracket has no partner.
  too-long: This is too long to be marked automatically, so a person will read it.

tolerances:
  exact: Give the exact value.
  digits: Give at least {size} significant digits.
  abs: Answer to within {size}.
  rel: Answer to within {size}%.

# Beside a part, as plain text.
forms:
  table: 'Give the probability of each, as in "{labels}".'
  long-table: 'Give each value with its probability, as in "value: probability, value: probability".'
  odds: Give a number, or a ratio as in a:b.
  likelihood: Give a formula. Constant factors may be left out.
  kernel: Give a distribution, or a formula for its density. Constant factors may be left out.
  density: Give the density with its constant, in x or any one new letter.
  joint: Give the means and the covariance matrix in the order {variables}, as in N([m1, m2], [[v1, c], [c, v2]]).
  named: Give the family and name each parameter, as in Laplace(location=1, scale=2).

conventions:
  Beta: $\mathrm{Beta}(\alpha, \beta)$ has density $\propto p^{\alpha - 1}(1 - p)^{\beta - 1}$.
  Normal: $\mathcal{N}(m, v)$ has mean $m$ and variance $v$.
  Gamma: $\mathrm{Gamma}(a, b)$ has shape $a$ and rate $b$, so its mean is $a/b$.
  InverseGamma: $\mathrm{InverseGamma}(a, b)$ has density $\propto x^{-a - 1} e^{-b/x}$.
  Exponential: $\mathrm{Exponential}(\lambda)$ has rate $\lambda$, so its mean is $1/\lambda$.
  Uniform: $\mathrm{Uniform}(a, b)$ is flat between $a$ and $b$.
  Laplace: $\mathrm{Laplace}(m, b)$ has density $\propto e^{-|x - m|/b}$.
  Pareto: $\mathrm{Pareto}(a, m)$ has density $\propto x^{-a - 1}$ for $x \ge m$.
  Dirichlet: $\mathrm{Dirichlet}(\alpha_1, \dots, \alpha_K)$ has density $\propto \prod_k \theta_k^{\alpha_k - 1}$.
  StudentT: $\mathrm{StudentT}(\nu, m, s)$ is $m + s T$, where $T$ has $\nu$ degrees of freedom. The scale $s$ is not squared.
  Cauchy: $\mathrm{Cauchy}(m, s)$ has location $m$ and scale $s$.
  LogNormal: The logarithm of a $\mathrm{LogNormal}(m, v)$ has mean $m$ and variance $v$.
  ScaledInvChiSquared: $\mathrm{ScaledInvChiSquared}(\nu, s^2)$ is $\mathrm{InverseGamma}(\nu/2, \nu s^2/2)$.
  BetaBinomial: $\mathrm{BetaBinomial}(n, \alpha, \beta)$ counts the successes in $n$ trials whose probability is $\mathrm{Beta}(\alpha, \beta)$.
  MultivariateNormal: A joint Normal is given by its vector of means and its covariance matrix.
  Bernoulli: $\mathrm{Bernoulli}(p)$ is 1 with probability $p$.
  Binomial: $\mathrm{Binomial}(n, p)$ counts the successes in $n$ trials.
  Geometric: $\mathrm{Geometric}(p)$ counts the trials up to and including the first success.
  NegativeBinomial: $\mathrm{NegativeBinomial}(r, p)$ counts the failures before success number $r$.
  Poisson: $\mathrm{Poisson}(\lambda)$ has mean $\lambda$.
  Multinomial: $\mathrm{Multinomial}(n, \theta)$ counts $n$ trials by category.
  DiscreteUniform: $\mathrm{DiscreteUniform}(a, b)$ includes both $a$ and $b$.

# Words that stand inside formulas.
notation: {const: constant}

# What a variable is, where its author has not said.
roles:
  hypothesis: whichever hypothesis is true
  observed: what was observed
  successes: the number of successes that was observed
  outcome: the observed outcome, 1 if it happened and 0 if not
  sample: the observations
  future: the new observation
  future-successes: the number of successes in the new trials
  future-outcome: the new outcome, 1 if it happens and 0 if not

stages:
  define: Write {symbol} for {meaning}.
  setup: "The posterior is proportional to likelihood times prior:"
  collect: "Collect the terms in the parameter:"
  square: "Complete the square:"
  name: "This is the kernel of a known family:"
  quadrature: The kernel is of no known family, so results are numeric, by quadrature.
  series: There are too many hypotheses to sum exactly, so results are numeric.
  sum: Multiply each hypothesis's prior by its likelihood, and divide by the sum of them all.
  weigh: "Multiply each hypothesis's prior by its likelihood:"
  before: "With no data, each hypothesis keeps its prior:"
  support: "The data rules out the rest of the prior's range, leaving:"
  evidence: "Their sum is the evidence:"
  normalise: "Divide by the evidence:"
  normaliser: "The evidence is the integral of likelihood times prior:"
  predict: "Average the new observation's distribution over the posterior:"
  summaries: "Set the family's summaries equal to those that are given:"
  information: "The Fisher information:"
  root-of-information: "The Jeffreys prior is proportional to the square root of the Fisher information:"
  bounds: "An observation that is known only by its bounds contributes the probability of lying within them:"
  statistics: "From the data:"
  hold: "Multiply the factors that hold the parameter. All that is given counts as a constant:"
  joint: "The joint posterior is proportional to the likelihood times the priors."
  conditional: "With the others held fixed, this is the kernel of a known family:"
  integrate-out: "Integrate that unknown out, by the family's normalising constant."
  rest-numeric: The other unknowns cannot be integrated out in closed form, so results are numeric, by quadrature.
  exact-area: The kernel is of no known family, so it is integrated to normalise it.
  each-case: "In each case, the posterior follows from that case's own prior and likelihood:"
  weigh-integrals: "Weigh each case by its prior probability times its evidence, the integral of likelihood times prior."
  total-probability: "By the law of total probability:"
  mixture: "So it is the mixture of the cases, with their posterior probabilities as weights:"
  joint-normal: "The exponent is quadratic in the unknowns, so together they are Normal:"
  formula-law: "The distribution of the formula:"
  up-to-a-constant: "Up to a constant factor:"
  likelihood: "The likelihood is the density of the data, as a function of the parameter:"
  invert: "Solve for the old variable, and differentiate:"
  jacobian: "Put that into its density, and multiply by the size of the derivative, the Jacobian:"
  density: "The density:"
  quantile: "The quantile:"
  odds: "The odds are the probability over that of the opposite:"
  bayes-factor: "The Bayes factor is the posterior odds over the prior odds:"
  cov: "The covariance:"
  arithmetic: "Put these together:"
  read-off: "Read off the parameter:"
  mean: "The mean:"
  var: "The variance:"
  sd: "The standard deviation:"
  mode: "The mode, where the distribution is highest:"
  median: "The median:"
  mle: "The likelihood alone is greatest at:"
  area: "The probability:"
  interval: "The credible interval with equal tails:"
  hpd: "The highest-density interval:"
  joint: "The joint posterior is proportional to the likelihood times the priors:"
  marginalise: "Integrate out the other unknowns:"
  put-in: "Put in the model's own formulas:"
  known-integral: "What is left inside is the kernel of a known family, whose integral is its normalising constant:"
  integrate: "This leaves:"
  result: "So:"
  components: "Under each hypothesis on its own:"
  mixture: "The posterior is the mixture with these weights:"
  given-one: "Given the remaining unknown, the new observation has:"
  given-parents: "Given the parameter, the distribution's own formulas apply:"
  iterated-mean: "By the law of total expectation:"
  iterated-variance: "By the law of total variance:"
  still-normal: "A Normal mean plus independent Normal noise is Normal, so these two settle it:"
  mean-as-average: "The mean is the average over the distribution:"
  second-moment: "The mean of the square:"
  each-case: "Under each hypothesis:"
  each-part: "The parts:"
  linearity: "The formula is linear in the unknowns, so:"
  covariance: "The covariance is the mean of the product less the product of the means:"
  share-below: "The value sought has this share of the distribution below it:"
  likelihood: "The likelihood is the data's density, as a function of the parameter:"
  log-likelihood: "Take the logarithm of one observation's density:"
  differentiate: "Differentiate twice:"
  mean-of-data: "Under the model:"
  information: "Fisher's information is minus the mean of the second derivative, over all the data:"
  jeffreys: "The Jeffreys prior is proportional to its square root:"
  let: "Name the new variable:"
  invert: "Solve for the old variable:"
  jacobian: "The Jacobian is its derivative:"
  substitute: "Put that into the old density, and multiply by the size of the Jacobian:"
  beforehand: "Before the data:"
  odds: "The odds are the probability over that of the opposite:"
  bayes-factor: "The Bayes factor is the posterior odds over the prior odds:"
  likelihood-ratio: "The Bayes factor is their ratio:"
  conditional: "By the definition of conditional probability:"
  combination: "A linear formula in jointly Normal unknowns is Normal, so these two settle it:"
  joint-normal: "The exponent is quadratic, so this is a joint Normal. Its precision matrix is read off the squares and products:"
  combine: "Put these together:"
  rearrange: "Rearrange:"
  log: "Take the logarithm:"
  derivative: "Set its derivative to zero:"
  solve: "Solve:"

statuses:
  correct: Correct.
  partial: Partly correct.
  incorrect: This is not the right value. Check each step against the numbers on your sheet.
  blank: Nothing was written.
  review: A person will mark this.

badges: {correct: Correct, partial: Partly correct, incorrect: Incorrect, blank: No answer, review: Waiting for a person, void: Withdrawn}
lines: {valid: valid, wrong: wrong, follows: follows from a slip, prose: prose, unread: not checked}

milestones:
  setup: likelihood and prior written out
  collect: the terms expanded or collected
  square: the square completed
  name: the posterior named
  log: the log posterior
  derivative: its derivative
  solve: solving for the maximum
  rule: a rule that leads from the model to the result
  working: that rule worked out
  result: the result in closed form
  value: the value in its usual form
  form: the value in the form asked for
  jacobian: the Jacobian
  density: the new density
  log-likelihood: the log likelihood
  differentiate: its derivatives
  information: Fisher's information
  prior: the prior

proof:
  line: "Line {line}: {text}"
  missing: "No credit for: {stages}."
  complete: Every step holds, and the proof is complete.
  complete-with-asides: The proof is complete. Some remarks beside it could not be checked, and cost nothing.

reasons:
  ignored-prior: This uses the data alone. Combine the likelihood with the prior that you were given.
  ignored-data: This is what the prior alone gives. Update it with the data first.
  swapped-counts: Successes and failures have changed places. Check which parameter each count is added to.
  n-for-failures: The number of trials was used for the number of failures. Count the failures first.
  exponent-for-parameter: An exponent of the kernel was taken for the parameter. Compare your kernel with the family's density.
  mean-for-mode: This is the posterior mean. The mode, or MAP estimate, is where the density is highest.
  mode-for-mean: This uses the posterior mode. Average over the whole posterior instead of taking its peak.
  sd-for-variance: A standard deviation and a variance have been mixed up. Check which one each number is.
  precision-for-variance: A precision and a variance have been mixed up. Check which one each number is.
  rate-for-scale: A rate and a scale have been mixed up. Check the convention printed on your sheet.
  one-observation: The sample was treated as one observation. Bring the sample size into the update.
  inverse-probability: This is the probability of the data given the hypothesis. Use Bayes' rule to turn it round.
  not-normalised: This is prior times likelihood. Divide by the total over all the hypotheses.
  equal-priors: This treats the hypotheses as equally likely beforehand. Weight each by its prior.
  complement: This is the probability of the opposite event. Read again which event is asked for.
  wrong-tails: The tails hold the wrong probability. Share what lies outside the interval between the two tails.
  wrong-quantile: This is the quantile for another share. The share that was given lies below the value, all in one tail.
  prior-in-likelihood: This has the prior multiplied in, so it is the posterior. The likelihood is the probability of the data alone.
  parameter-not-updated: One parameter still has its value from the prior. The data changes both, so update each of them.
  unknown-not-updated: One of the unknowns was left at its prior. The data tells about each of them, so use the posterior of each.
  normal-for-t: This uses a Normal distribution. The variance is unknown too, which gives a t distribution with heavier tails.
  n-for-n-minus-1: n and n − 1 have been mixed up. Check the divisor of the sample variance, and count the degrees of freedom again.
  squared-scale: The scale of a t distribution has been mixed up with its square or with the standard deviation. Check which one each number is.
  prior-weights: The weights are still those of the prior. Multiply each by how well its component predicts the data, and normalise.
  conditional-for-marginal: This holds another unknown fixed at an estimate, which leaves out its uncertainty. Integrate it out instead.
  ignored-condition: This leaves out the condition after the bar. Treat what is given there as known.
  variances-subtracted: A variance was subtracted. Uncertainty grows in a difference just as in a sum, so the variances add.
  sds-added: Standard deviations were added, and they do not add. Combine the variances, and take the root at the end.
  ignored-covariance: This treats the unknowns as independent, but the posterior ties them together. Bring in their covariance.
  wrong-jacobian: The Jacobian is missing or upside down. A change of variable stretches the axis, so multiply by the size of the old variable's derivative with respect to the new one.
  plug-in: This puts an estimate in place of the unknown, as if it were certain. Average over the whole posterior instead.
  parameter-for-prediction: This is about the mean of a new observation. The observation also varies around that mean, so add its own variation.
  information-for-root: This uses the Fisher information itself. The Jeffreys prior is proportional to its square root.
  ignored-exposure: Each exposure was taken as 1. A larger exposure gives more events at the same rate, so multiply the rate by it.
  censored-as-exact: A bound was taken for the observed value. Only a range is known, so the likelihood is the probability of that range.
  censored-dropped: The censored observations were left out. A range is information too, so multiply by its probability.
  odds-for-bayes-factor: The posterior odds and the Bayes factor have been mixed up. The posterior odds are the prior odds times the Bayes factor.
  inverted-ratio: This ratio is upside down, so it speaks for the other side. Put the event that is asked about on top.
  probability-for-odds: A probability stands where odds are needed. Odds are the probability of the event over that of its opposite.
  percent-missing: This looks like a percentage without its % sign. Add the sign, or give a number from 0 to 1.
  known-mistake: This matches a common mistake. Go through the update again.
  wrong-choice: This is not the right choice.
  wrong-family: This is a different family of distributions. Compare the posterior's kernel with the densities that you know.
  wrong-constant: The shape is right, but this does not integrate to 1. Check the constant factor.
  too-few-digits: Rounded too far. Give an exact value, or at least {digits} significant digits.
  rounded-early: Close, but not close enough. Keep exact values while you work, and round once, at the end.
  follow-through: This follows rightly from your own earlier answers.
  unreadable: This could not be read, so a person will mark it.
  hedged: A word or sign here may change the meaning, so a person will mark it.
  several-answers: More than one answer is given, so a person will mark it.
  too-large: This answer or its file is over a size limit, and was not read. A person will open it and mark it.
  undecided: The marker cannot decide this, so a person will.
  other-quantity: This gives a value for something other than what was asked, so a person will mark it.
  marker-error: The marker failed on this answer, so a person will mark it.
  other-form: This is not in the form that was asked for, so a person will mark it.
  no-such-option: This does not point to one of the choices, so a person will mark it.
  spreadsheet-date: A spreadsheet seems to have turned a fraction into a date. It was probably {fraction}. A person will mark it.
  waits: This may follow from an earlier part that needs a person.
  manual: A person marks this part.
  attachment: "This came as a file that a person must read: {path}"
  unlabelled: "It is not clear which item this text answers. See {path}"
  other-assignment: "This answer file was saved from another assignment's sheet. See {path}"
  maybe-cut: This download may have cut the answer at a "<". Download the responses as an HTML table and grade that.
  answer-changed: The answer has changed since a person marked it.
  error-cell: "The spreadsheet shows an error, such as #NAME?, in place of the answer. A person will look at the original."
  damaged-file: The answer file is damaged, or was edited by hand, and could not be read. A person will open it.
  key-refused: This question's key cannot be confirmed, so a person will mark the answer.
  marks-differ: Two people gave this answer different marks, in two copies of the folder. A person will give the mark that counts.
  unknown-time: The time of handing in could not be read, so it is not known whether this is late. A person will decide.
  not-equal: At {at} the left side is {left} and the right side is {right}.
  numbers-differ: The left side is {left} and the right side is {right}.
  ratio-varies: "The ratio of the two sides still depends on {parameter}: it is {first} at {first_at}, but {second} at {at}."
  ratio-not-positive: At {at} the sides are {left} and {right}, so their ratio is not a positive constant.
  difference-varies: "The difference of the two sides still depends on {parameter}: it is {first} at {first_at}, but {second} at {at}."
  wrong-step: This does not follow from the step before.
  wrong-conclusion: This is not the distribution that likelihood times prior gives.
  wrong-restatement: This is not the distribution that the model on your sheet gives it.
  not-at-mode: This equation does not hold at the {parameter} where the posterior is highest.
  wrong-direction: The MAP estimate is where the posterior is highest, so this is optimised the wrong way.
  other-optimum: These two objectives do not have the same optimum.
  misnamed-density: This is the posterior, but the left side names another density.
  wrong-subscript: A subscript in this definition is mistyped. The rest is right for what was meant.
  two-letters: Two different letters stand for the unknown here.
  equals-for-proportional: The sides are proportional, not equal. Check the constant factor, or write ∝ where one is dropped.
  constant-dropped: The sides differ by a constant. Check it, or write + const where one is dropped.
  prior-exponent-high: The prior's exponent of {base} should be lower by {amount}.
  prior-exponent-low: The prior's exponent of {base} should be higher by {amount}.
  likelihood-exponent-high: The likelihood's exponent of {base} should be lower by {amount}.
  likelihood-exponent-low: The likelihood's exponent of {base} should be higher by {amount}.
  exponent-high: The exponent of {base} should be lower by {amount}.
  exponent-low: The exponent of {base} should be higher by {amount}.
  wrong-exponent: The exponent of {base} is not right. The rest of the line is.
  wrong-coefficient: In the exponent, the coefficient of {term} is not right. The rest of the line is.
  wrong-range: This is not the range on which the density is positive.
  wrong-sign: This inequality does not hold.
  false-in-words: What is said here in words does not seem to agree with the model.
  stray-error: The result is reached, but a line on the way seems wrong, so a person will mark it.
  circular: The result seems to be used in its own proof, so a person will mark it.
  unchecked: This could not be checked. The mark does not depend on it.
  classmates-numbers: The set-up does not fit the numbers on this sheet, so a person will mark it.
  undefined-symbol: This uses a symbol that is not defined.
  unknown-route: The marker does not know this route, so a person will mark it.
  no-mathematics: No mathematics was found to check, so a person will mark it.
  no-derivation: Nothing here leads from the model to the result. Start from what is given, and show each step.
  proof-review: A person will mark this proof.

# Short names, for the report.
names:
  ignored-prior: Ignored the prior
  ignored-data: Ignored the data
  swapped-counts: Swapped successes and failures
  n-for-failures: Used n for the failures
  exponent-for-parameter: Took an exponent for the parameter
  mean-for-mode: Gave the mean for the mode
  mode-for-mean: Gave the mode for the mean
  sd-for-variance: Mixed up standard deviation and variance
  precision-for-variance: Mixed up precision and variance
  rate-for-scale: Mixed up rate and scale
  one-observation: Treated the sample as one observation
  inverse-probability: Gave P(data | hypothesis)
  not-normalised: Did not divide by the evidence
  equal-priors: Took the priors as equal
  complement: Gave the complement
  wrong-tails: Used the wrong tails
  wrong-quantile: Gave another quantile
  prior-in-likelihood: Put the prior into the likelihood
  parameter-not-updated: Left one parameter at its prior
  unknown-not-updated: Left one unknown at its prior
  normal-for-t: Used a Normal for a t
  n-for-n-minus-1: Mixed up n and n − 1
  squared-scale: Mixed up a t's scale with another spread
  prior-weights: Left the mixture weights at their prior
  conditional-for-marginal: Gave a conditional for a marginal
  ignored-condition: Left out the condition
  variances-subtracted: Subtracted variances
  sds-added: Added standard deviations
  ignored-covariance: Left out a covariance
  wrong-jacobian: Left out or inverted the Jacobian
  plug-in: Plugged in an estimate
  parameter-for-prediction: Left out a new observation's own variation
  information-for-root: Left out the root in a Jeffreys prior
  ignored-exposure: Left out the exposures
  censored-as-exact: Took a censored value as exact
  censored-dropped: Dropped the censored values
  odds-for-bayes-factor: Mixed up posterior odds and Bayes factor
  inverted-ratio: Inverted the ratio
  probability-for-odds: Gave a probability for odds
  percent-missing: Left out the % sign
  wrong-choice: Chose another option
  wrong-family: Named another family
  wrong-constant: Gave a density the wrong constant
  too-few-digits: Gave too few digits
  rounded-early: Rounded early
  follow-through: Followed through from unsupported numbers
  not-equal: A false equality
  numbers-differ: An arithmetic slip
  ratio-varies: A false proportionality
  ratio-not-positive: A sign lost in a proportionality
  difference-varies: A constant that holds the parameter
  wrong-step: A step that does not follow
  wrong-conclusion: A wrong conclusion
  wrong-restatement: The model restated wrongly
  not-at-mode: A wrong equation for the mode
  wrong-direction: Maximised for minimised
  other-optimum: A different objective
  misnamed-density: Gave the posterior another density's name
  wrong-subscript: A mistyped subscript
  two-letters: Two letters for the unknown
  equals-for-proportional: Wrote = for ∝
  constant-dropped: Dropped a constant
  prior-exponent-high: An exponent of the prior too high
  prior-exponent-low: An exponent of the prior too low
  likelihood-exponent-high: An exponent of the likelihood too high
  likelihood-exponent-low: An exponent of the likelihood too low
  exponent-high: An exponent too high
  exponent-low: An exponent too low
  wrong-exponent: A wrong exponent
  wrong-coefficient: A wrong coefficient in the exponent
  wrong-range: A wrong support
  wrong-sign: A false inequality

feedback:
  total: Total
  yours: Your answer
  read-as: Read as
  first-error: first wrong line
  solution: Worked solution
  withheld: Worked solutions appear here when the instructor releases them.
  pending: "Answers still waiting for a person: {count}. Your total may rise."
  missing: No work of yours has been received.
  excused: You are excused from this assignment.
  by-person: Marked by a person.
  late: "Late: {share}% taken off."
  void: This item was withdrawn, and counts for nobody.
  full: This item was withdrawn, and everyone has its points.
  file: (a file)

maths:
  scroll: "There is more: scroll sideways →"

plot:
  prior: Prior
  likelihood: Likelihood (scaled)
  posterior: Posterior
  yours: Your answer
  caption: "The model of {items}."
  description: The prior, the likelihood and the posterior for your numbers, with your answer marked where it is a value of the parameter.

solved:
  title: Solutions
  solution: Solution
  own-numbers: These are the numbers on the sheet of {student}. Other students' numbers and answers may differ.
  example-numbers: These numbers are an example. Each student is dealt their own, where a problem has any.

report:
  title: Class report
  students: Students
  scored: Fully marked
  mean: Mean
  median: Median
  scores: Scores
  scores-note: Students by share of the total, leaving out those who are missing, excused or waiting.
  by-item: Items
  item: Item
  what: What happened
  answered: Answered
  difficulty: Difficulty
  discrimination: Discrimination
  items-note: >-
    Difficulty is the mean share of the points earned, so lower is harder. Discrimination is the correlation with the
    rest of the total; below 0.2 is worth a look, though it is noisy in a small class.
  mistakes: Commonest mistakes
  proofs: Where proofs broke
  stopped: "Did not show: {stage}"
  variants: Were some variants harder?
  gap: "Problem {problem}: variants with {split} averaged {low:.0%} ({few} students), against {high:.0%} for the others ({rest})."
  no-gap: No split by story or by the size of a number shows a gap beyond chance.
  resemblances: Work that fits another student's numbers
  resemblance: The answers of {student} to {items} are right for the sheet of {other}.
  set-up-fits: The set-up of {student} in {item} fits the numbers of {others}, and not their own, so a person marks it.
  resemblances-note: This is for a person to look at. It proves nothing, and takes no marks away.
  pending: Waiting for a person
  missing: Missing
  excused: Excused
  notices: Notices
  none: None.
