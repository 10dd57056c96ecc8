language-name: English
homework: Bayesian inference homework
bank: Problem bank
sample-student: Sample Student {number}
sample-answer: The answer is {answer}.

sheet:
  name: Name
  id: Student ID
  sample-name: Sample Student
  version: Version
  due: Due
  answer: Answer
  point: "{points} point"
  points: "{points} points"
  how: How to answer.
  conventions: Conventions.
  own-numbers: These numbers are yours alone.
  rounding: >-
    Give an exact value, or round once, at the end, to at least three significant digits; give whole numbers in full.
  typing: Type answers like `3/7`, `0.429`, `sqrt(2)*x`, `Beta(a, b)` or `[0.12, 0.34]`, and a choice by its letter. LaTeX works too.
  proofs: In a proof, write one step to a line, with `propto` for $\propto$ and `+ const` for a constant.
  decimals: Type each number as a decimal, to at least three significant digits; give whole numbers in full.
  labelled: Start each answer on a new line with its label, as in "{example}".

# Only on the HTML sheet.
sheet-page:
  earlier: This browser holds answers that were typed on an earlier version of this sheet, or on a sheet with the same numbers.
  bring-back: Bring them back
  handing-in: Handing in.
  saving: >-
    Your typing is kept in this browser, unless the window is private. When you have finished, save the answer file and
    hand it in. To go on at another computer, save the file and open it there.
  preview: Preview.
  previewing: Under each box, what can be read in only one way is typeset in blue. The rest is shown as typed, and is marked all the same.
  no-scripts: You cannot type answers here, because scripts are blocked. Download this file, and open it in a browser such as Chrome or Firefox.
  as-text: "Or hand in a text file like this one:"
  no-draft: This browser cannot keep your typing. Save the answer file before you close the page. If this is a preview, download the sheet first.
  clear-choice: Clear choice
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
  brought-back: The earlier answers are back. Check that they are for these questions, and save the answer file.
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
notation: {not: "not {event}", const: constant, mode: mode, median: median, quantile: quantile, odds: odds}

# What a variable is, where its author has not said.
roles:
  hypothesis: the hypothesis that is true
  observed: the observation
  successes: the observed number of successes
  outcome: "the observed outcome: 1 if it happened, and 0 if not"
  sample: the $i$th observation
  future: the new observation
  future-successes: the number of successes in the new trials
  future-outcome: "the new outcome: 1 if it happens, and 0 if not"

stages:
  define: Below, {symbol} is {meaning}.
  define-sample: Below, {symbol} is {meaning}, and {whole} is the list of them all.
  # The model, and the prior
  recall: "From an earlier part:"
  found-above: "This was found above:"
  so: "So:"
  put-back: "Put that back in:"
  likewise: "Likewise:"
  answer: "Answer:"
  convert-to-variance: "{rule} is written with the variance, so first work that out for {name}:"
  convert-to-rate: "{rule} is written with the rate, so first work that out for {name}:"
  convert: "For {name}, first work out the parameter that {rule} is written with:"
  given-mean: "Set the mean of {rule} equal to the one that is given:"
  given-mode: "Set the mode of {rule} equal to the one that is given:"
  given-variance: "Set the variance of {rule} equal to the one that is given:"
  given-sd: "Set the variance of {rule} equal to the square of the standard deviation:"
  first-equation: "The first equation gives one parameter in terms of the other:"
  second-equation: "Put that into the second equation, and solve:"
  share-out: "The mean is the first parameter's share of that sum:"
  mean-in-variance: "Put the mean into the variance, and solve for the sum of the parameters:"
  so-the-prior: "That settles both parameters, so the prior is:"
  fitted: "No formula gives the parameters that fit what is stated. A numerical search finds:"
  fisher: "The Fisher information is minus the mean of the second derivative of the log likelihood:"
  root-of-information: "The Jeffreys prior is proportional to the square root of the Fisher information:"
  prior: "The prior of {unknown} is {law}. Without its constant factors, the density of {rule} is {kernel}, which is called its kernel. So the prior density is proportional to:"
  prior-limit: "This prior is improper: it has no finite integral. It can still be used as a kernel, that of {law}:"
  prior-own: "The density that is given, up to a constant factor:"
  prior-flat: "The prior is flat: its density is the same throughout its range."
  prior-uniform: "The prior of {unknown} is uniform, which is the same as {law}. Its density is constant:"
  posterior-as-prior: The posterior so far, {law}, holds all that the earlier data says. So it is the prior for the new data, and only the new data goes into the likelihood.
  hold: For the conditional distribution of {unknown}, treat whatever is given as a known number, and keep only the factors with {unknown} in them.
  other-data: The rest of the data does not depend on {unknown}, so its likelihood is only a constant factor.
  no-data: "With no data to update it, the distribution is:"
  # The likelihood
  likelihood-of-one: "Put in the observed value, {value}, and leave out the constant factors, those with no {unknown} in them:"
  law-by-case: Under each hypothesis, {name} has a {rule} distribution, with that hypothesis's own numbers.
  law-of-data: Now the likelihood. Given {unknown}, the distribution of {name} is {law}.
  family-density: Recall that the density of {rule} at {name} is {formula}.
  family-mass: Recall that {rule} gives the value {name} the probability {formula}.
  own-likelihood: "Now the likelihood. Put the observed value {value} into the density of {name}, with the constant that makes it integrate to 1:"
  likelihood-of-a-sample: "The {size} observations are independent. So multiply their formulas, add the exponents, and leave out the factors with no {unknown} in them:"
  sample-with-squares: "Put that in. A term with no {unknown} in it only gives a constant factor, so leave it out:"
  own-sample: "Now the likelihood. Each {name} has the density that is given, with the constant that makes it integrate to 1. The {size} observations are independent, so these multiply:"
  likelihood-of-labels: "The likelihood is the product of the probabilities of what was observed:"
  statistics: "From the data:"
  put-in-the-data: "Put these in:"
  sample-mean: "Now the likelihood. Given {unknown}, each {name} is {law}. All that they say about {unknown} is in their mean, {centre}. That is Normal too, with the variance of one observation divided by their number, {size}:"
  likelihood-of-the-mean: "So the likelihood is that Normal density at {seen}:"
  bounds: "We know only that {event}, so we use the probability of that:"
  support: "That holds only where every observation lies within the range of its distribution. Elsewhere the likelihood is 0, so we need:"
  both-ranges: "The prior is 0 unless {range}. The posterior needs both:"
  likelihood-function: "As a function of the parameter, the likelihood is written $L$:"
  likelihood-factored: "As a function of the parameter, the likelihood is written $L$. Either form will do; the second has the common factors taken out:"
  likelihood-product: "The observations are independent, so the whole likelihood, $L$, is the product of these:"
  # Bayes' rule for one unknown
  bayes: "By Bayes' rule, the posterior is proportional to the likelihood times the prior:"
  bayes-several: "By Bayes' rule, the posterior is proportional to the likelihood times the prior. The likelihood has a factor for each piece of the data:"
  add-exponents: "To multiply powers of the same base, add their exponents:"
  multiply-out: "Multiply out the square, leave out its term with no {unknown} in it, and add the exponents:"
  match: "This has the form of {kernel}, the kernel of {rule}. Do not just copy the exponents: set the kernel's equal to ours, and solve for the parameters:"
  end-of-range: "The other parameter is the end of the range:"
  expand-squares: "Put the exponents together, take out the half, and multiply out each square. A term with no {unknown} in it only gives a constant factor, so leave it out:"
  collect-squares: "Collect the terms in {square} and in {unknown}, to write this as {form}:"
  square-rule: "Complete the square. The last term has no {unknown} in it, so leave that out too:"
  read-normal: That leaves {kernel}, a Normal kernel with variance {variance} and mean {mean}. So {precision} is the precision, one over the variance, and the precisions have simply added.
  so-the-posterior: "So the posterior is:"
  so-the-conditional: "So the conditional distribution is:"
  no-family: With {unknown} running from {low} to {high}, this is not the kernel of any named family. So we work with the formula itself.
  up-to-a-constant: "So, up to a constant factor:"
  read-off: "Compare {law} with {rule}:"
  # Hypotheses
  priors: "The prior probabilities:"
  priors-multiplied: "The prior probability of each combination is the product of its parts' probabilities:"
  priors-summed: "The probabilities just before the observation serve as its priors. By the law of total probability, add up the ways in which each can come about:"
  likelihoods: "The likelihood of a hypothesis is the probability of the data if it is true:"
  likelihoods-in-part: "The likelihood of a hypothesis is the density of the data if it is true. A factor that is the same under every hypothesis cancels in the end, so it is left out:"
  likelihoods-multiplied: "The likelihood of a hypothesis is the probability of the data if it is true. The observations are then independent, so their probabilities multiply:"
  weigh: "Multiply each prior by its likelihood:"
  odds-again: "The odds so far are multiplied by the ratio of these likelihoods:"
  from-odds: "Turn the odds back into a probability:"
  weigh-again: "The earlier products already hold the prior and the earlier data. Multiply each by its new likelihood:"
  only-the-new-data: We carry on from what the earlier data gave, so only the new observation needs a likelihood. Once the hypothesis is known, it is independent of the earlier data.
  evidence: "By the law of total probability, their sum is the probability of the data, which is called the evidence:"
  many-hypotheses: "By Bayes' rule, multiply each hypothesis's prior by its likelihood, and divide by the sum of them all. They are too many to list, so use a spreadsheet or a program:"
  normalise: "By Bayes' rule, each posterior probability is prior times likelihood, divided by the evidence:"
  bayes-rule: "By Bayes' rule, the posterior probability is prior times likelihood, divided by the evidence:"
  add-priors: "With no data, the probability is the prior's:"
  add-cases: "From the probabilities of the cases:"
  each-case-alone: "If we knew which hypothesis is true:"
  mix-the-cases: We do not know which, so its distribution is the mixture of these, each weighted by its hypothesis's probability.
  total-chance: "By the law of total probability, weight each case by its probability, and add:"
  total-mean: "By the law of total expectation, weight each case's mean by its probability, and add:"
  mean-of-a-table: "For the mean, multiply each value by its probability, and add:"
  likeliest-value: "The mode is the value with the highest probability:"
  likeliest-hypothesis: "The maximum likelihood estimate (MLE) is the hypothesis under which the data is most probable. The prior plays no part:"
  evidence-sum: "The evidence is the sum of prior times likelihood over all the hypotheses:"
  # Integrals
  area-rule: "The density of {rule} integrates to 1, which gives the integral of its kernel without any calculus:"
  beta-function: This is called the Beta function, and {beta}.
  gamma-function: The gamma function satisfies {step}, so {whole} for a positive whole number.
  use-area-rule: "Use the integral of the kernel of {rule}:"
  power-rule: "Integrate each term by the power rule, {formula}:"
  beta-values: "Work out each Beta function:"
  whole-density: "The density is the kernel divided by its integral:"
  evidence-integral: "The evidence is the probability, or density, of the data: the likelihood times the prior, with all their constants, integrated over the unknowns."
  normal-evidence: "The evidence is the density of the data, before it is seen. The observation is a Normal unknown plus independent Normal noise, so the variances add, and its distribution is {law}:"
  evidence-constants: "The evidence is the probability, or density, of the data: the integral of likelihood times prior. Now the constant factors count. The likelihood's is {constant}, and the prior's kernel must be divided by its own integral, {area}:"
  # Means and variances
  family-mean: "The mean of {rule} is {formula}. So for {law}:"
  family-var: "The variance of {rule} is {formula}. So for {law}:"
  family-mode: "The mode is where the density is highest, and a posterior's mode is the MAP estimate. The mode of {rule} is {formula}. So for {law}:"
  mode-at-an-end: "The density of {law} has no peak inside its range. It is highest at one end:"
  sd: "The standard deviation (SD) is the square root of the variance:"
  linear-mean: "The mean of a sum is the sum of the means, and a constant factor comes out:"
  independent-product: "The unknowns are independent, so the mean of the product is the product of the means:"
  mean-of-square: "The mean of a square is the variance plus the square of the mean:"
  normal-exponent: "Completing the square shows that under {rule}, {formula}. So for {law}:"
  mean-as-integral: "The mean of {formula} is its integral, weighted by the density. The density is the kernel divided by the kernel's own integral:"
  mean-in-general: "A mean is the average of the values, each weighted by its probability or density:"
  mean-numeric: "A mean is the average of the values, each weighted by its probability or density. This one has no simple formula, so it is computed numerically:"
  scaled-variance: "Adding a constant leaves a variance as it is, and a factor comes out squared:"
  independent-variances: "The unknowns are independent, so their variances add, in a difference too. A factor comes out squared:"
  linear-variance: "The variance of a sum is the sum of the variances, plus twice each covariance. A factor comes out squared from a variance, and once from each side of a covariance:"
  variance-by-squares: "The variance is the mean of the square, less the square of the mean:"
  cov: "The covariance is the mean of the product, less the product of the means:"
  cov-from-matrix: "The covariance stands off the diagonal of the covariance matrix:"
  arithmetic: "Put these values into what is asked:"
  # New observations, and formulas in the unknowns
  new-observation: "If the parameter were known, the new observation would have this distribution:"
  mean-given-causes: "If the parameter were known, its mean would be:"
  variance-given-causes: "If the parameter were known, its variance would be:"
  total-expectation: "The parameter is not known, so average that over its distribution. This is the law of total expectation:"
  total-variance: "By the law of total variance, add two parts: the observation's own variance, on average, and the variance of its mean, which comes from our doubt about the parameter:"
  chance-given-causes: "If the parameter were known, the probability would be:"
  no-unknown-in-it: "Here the probability depends on no unknown, so the data does not change it:"
  average-chance: "The parameter is not known, so average that probability over its distribution:"
  succession: "With a flat prior, this is Laplace's rule of succession: after {s} successes in {n} trials, the next succeeds with probability {formula}."
  predict: "The parameter is not known, so average that distribution over it. This gives the predictive distribution:"
  take-out-constants: "Put in both formulas, add the exponents, and take the factors with no {unknown} in them outside the integral:"
  regroup: "The gamma functions make a binomial coefficient, and the powers can be regrouped:"
  name-predictive: "This can be written in the form {density}, the formula of {rule}:"
  one-trial: "It is 1 with that probability, and otherwise 0:"
  normal-again: A Normal mean plus independent Normal noise is Normal again, so we need only its mean and its variance.
  linear-normal: A linear formula in Normal unknowns is Normal again, so we need only its mean and its variance.
  component: "One share against all the rest has a Beta distribution. Its parameters are that share's own, and the sum of the others':"
  new-variable: "Name the new variable, and solve for the old one:"
  stretch: "A change of variable stretches the axis. The Jacobian, the derivative of the old variable, says how much:"
  change-of-variable: "The new density is the old one at the matching place, times the absolute value of the Jacobian:"
  simplify: "This comes to:"
  formula-law: "This has the form of a known distribution:"
  density-of-family: "Write out the density of {law}, with its constant:"
  density-normalised: "Divide the kernel by its integral, so that the density integrates to 1:"
  # Probabilities
  conditional-chance: "A conditional probability is that of both events, divided by that of the condition:"
  mass: "{rule} gives the value {name} the probability {mass}. So for {law}:"
  add-masses: "{rule} gives the value {name} the probability {mass}. For {law}, add that up over the values in the event:"
  mass-of-the-opposite: "{rule} gives the value {name} the probability {mass}. For {law}, the opposite event has fewer values, so take its probability from 1:"
  standardise: "The distribution is {law}. Subtract its mean and divide by its standard deviation, then look up {function}, the standard Normal's area to the left of a value:"
  about-a-formula: The event only says where {formula} lies, so we need the distribution of that.
  as-a-range: The event holds just where {unknown} lies between {low} and {high}.
  standardise-t: "The distribution is {law}. Subtract its location and divide by its scale, then look up {function}, the area to the left of a value under the t distribution with those degrees of freedom:"
  area-exactly: "The probability is the area under the density of {law} over that range. Integrate it, or use the distribution function in statistical software:"
  area-by-software: "The probability is the area under the density of {law} over that range. Get it from a table, or from the distribution function in statistical software:"
  chance-as-sum: "Add up the probabilities of the values for which the event holds:"
  chance-as-area: "The probability is the area under the density where the event holds. It takes an integral, or software:"
  chance-as-volume: "The probability is the integral of the joint density over the region where the event holds. With software, integrate numerically, or draw the unknowns many times and count how often it holds:"
  normal-approximation: "For an approximation that needs no software, treat {formula} as Normal, with the mean {mean} and the standard deviation {sd} found above:"
  odds: "The odds of an event are its probability divided by that of its opposite:"
  odds-by-factor: "The posterior odds are the prior odds times the Bayes factor:"
  before-the-data: Now do the same before the data, with the prior in place of the posterior.
  bayes-factor: "The Bayes factor, BF, says by how much the data multiplies the odds. It is the posterior odds divided by the prior odds:"
  ratio-of-likelihoods: "The Bayes factor, BF, says by how much the data multiplies the odds. Between two hypotheses it is the ratio of their likelihoods:"
  # Quantiles and intervals
  symmetric: "{law} is symmetric, so its median is its centre:"
  normal-point: "A table gives the value that has {share} of the standard Normal below it:"
  t-point: "A table gives the value that has {share} below it, for a t distribution with {df} degrees of freedom:"
  unstandardise: "For {law}, multiply that by its standard deviation or scale, and add its centre:"
  quantile-equation: "We need the value {letter} that has probability {share} below it:"
  solve-for-quantile: "Solve for {letter}:"
  quantile-by-software: "We need the value that has probability {share} below it. Get it from a table, or from the quantile function in statistical software:"
  quantile-of-a-count: "Add up the probabilities from the smallest value, until they reach {share}:"
  equal-tails: The interval holds probability {level}, which leaves {tail} in each tail.
  symmetric-hpd: The density is symmetric with one peak, so the shortest interval that holds {level} leaves {tail} in each tail.
  normal-interval: "So the interval for {law} is its mean, plus or minus {point} standard deviations. The standard deviation is the root of the variance:"
  t-interval: "So the interval for {law} is its location, plus or minus {point} times its scale:"
  interval-by-software: "The interval holds probability {level}, which leaves {tail} in each tail. So its ends are the quantiles at {tail} and {upper}, which a table or statistical software gives:"
  hpd: "The highest-density interval is the shortest that holds probability {level}. The density is equally high at its ends, unless one is the end of the range. A numerical search finds:"
  # Peaks
  log-posterior: "The mode is where the density is highest, and a posterior's mode is the MAP estimate. The logarithm is highest at the same place, and is easier to differentiate:"
  log-of-likelihood: "The maximum likelihood estimate (MLE) is where the likelihood alone is highest, so the prior plays no part. The logarithm is highest at the same place, and is easier to differentiate:"
  level-at-the-peak: "At a peak, the derivative is 0:"
  clear-fractions: "Multiply by the denominators:"
  solve-for-peak: "Solve:"
  solve-numerically: "Solve this numerically:"
  differentiate-once: "Differentiate:"
  highest-at-an-end: "The derivative shows no peak inside the range. The curve keeps rising towards one end, and is highest there:"
  one-side: "Where {side}, we have {size}. A peak on that side would have a derivative of 0:"
  on-its-side: That does have {side}, so it is a peak.
  not-on-its-side: That does not have {side}, so there is no peak on that side.
  at-the-corner: "The curve rises towards the corner from both sides, so it is highest there:"
  highest: "So it is highest at:"
  mode-in-general: "The mode is where the density is highest:"
  mle-in-general: "The maximum likelihood estimate (MLE) is where the likelihood alone is highest. The prior plays no part:"
  mle-of-a-formula: "The maximum likelihood estimate of a formula is the formula at the estimates:"
  # Several unknowns
  joint-prior: "The prior of {name} is {law}. Keep every factor of its density that has an unknown in it:"
  joint-flat: "The prior is flat in {name}: it is the same for every value."
  joint-reference: "The prior is a product, with a factor for each unknown. That of {name} is the usual reference prior:"
  joint-likelihood: "Now the likelihood. Given the unknowns, {name} is {law}. Put in what was observed, and keep every factor that has an unknown in it:"
  joint-sample: "Now the likelihood. Given {unknown}, the {size} observations are independent, and {name} is {law}. So their densities multiply, and the exponents add:"
  joint-split: "Subtract the sample mean {centre} inside each square, add it back, and multiply out. The cross term vanishes, because the deviations from {centre} add up to 0. That leaves:"
  joint-multiply-out: "Multiply out the square, and add up each term over the sample:"
  joint-data: "From the data:"
  joint-sample-variance: "The sample variance, which is the square of the standard deviation, is {variance}. It is the sum of squared deviations divided by one less than the size of the sample, so:"
  joint-put-in: "So the likelihood is:"
  joint-bayes: "By Bayes' rule, the joint posterior is proportional to the likelihood times the priors:"
  joint-range: "It is 0 outside this range:"
  joint-of-priors: "With no data, the joint density is the product of the priors:"
  joint-in-general: By Bayes' rule, the joint posterior is proportional to the likelihood times the priors. The posterior of one unknown is what is left when the others are integrated out.
  joint-one-exponent: "To multiply exponentials, add their exponents. Write {q} for the sum of the squares, each divided by its variance:"
  joint-powers: "Add the exponents of {spread}, and gather all the squares into one sum, {q}:"
  joint-expand: "Multiply out each square:"
  joint-collect: "Collect like terms:"
  joint-square-rule: "Now complete the square. The rule is:"
  joint-square: "Here {a}, {b} and {c}, so:"
  joint-matrices: "Write this with matrices, as {form}, where T turns a column into a row. The matrix {a} has the coefficient of each square on its diagonal, and half that of each product off it. The vector {b} has minus half the coefficient of each unknown by itself:"
  joint-matrix-rule: "Complete the square. With matrices, its centre is {centre}, and what is left over has no unknown in it:"
  joint-invert-diagonal: "To invert a diagonal matrix, take 1 over each entry of its diagonal:"
  joint-invert-pair: "To invert a 2 by 2 matrix, exchange the entries of its diagonal, change the sign of the other two, and divide by the determinant:"
  joint-invert-blocks: The zeros split the matrix into blocks, and each block is inverted by itself.
  joint-blocks-together: "A block of one entry becomes 1 over that entry. Put the blocks back in their places:"
  joint-invert: "Invert the matrix, by elimination or with software:"
  joint-centre: "For the centre, multiply each row of the inverse into the vector:"
  joint-least: "What is left over is the least value of {q}:"
  joint-is-normal: "So the posterior is proportional to {kernel}, the kernel of a joint Normal. Its means are {mean}, its precision matrix is {precision}, and its covariance matrix is {covariance}:"
  joint-component: "In a joint Normal, {name} by itself is Normal. Take its own mean, and its entry on the diagonal of the covariance matrix:"
  joint-some: Some of the unknowns of a joint Normal are jointly Normal too. For {names}, keep only their means, and their rows and columns of the covariance matrix.
  joint-marginal: "For the posterior of {kept} by itself, called its marginal, integrate the joint posterior over {others}. Only the completed square stays inside the integral:"
  joint-normal-area: "Inside is the kernel of a Normal with variance {variance}. A density integrates to 1, so the kernel integrates to the constant that the density is divided by:"
  joint-normal-volume: "Inside is the kernel of a joint Normal with covariance matrix {covariance}. It integrates to the constant that its density is divided by, in which each of the {count} unknowns gives a factor {root}:"
  joint-put-back: "Put that in place of the integral, and leave out the constant factors:"
  joint-so: "So the marginal distribution is:"
  joint-given-spread: "If {spread} were known, the only factor with {name} in it would be {kernel}, a Normal kernel:"
  joint-component-given-spread: "If {spread} were known, only {kernel} would vary. That is a joint Normal with means {mean} and covariance matrix {covariance}, in which {name} has its own mean and its entry on the diagonal:"
  joint-constants: "The evidence is the integral of the likelihood times the priors, and now their constants count. Those that were left out above multiply to:"
  joint-evidence: "The completed square is a Normal kernel, which integrates to {volume}. What was left over is the least value, {least}, and it stays as a factor:"
  joint-evidence-so-far: "Integrate over the completed square first. It is a Normal kernel, and gives {volume} times a root of the variance for each unknown in it. What was left over is the least value, {least}. That leaves an integral over {spread}:"
  joint-covariance: "Given {spread}, the covariance matrix is {covariance}, and the means do not depend on {spread}. So average the entry off the diagonal over its posterior:"
  joint-apart: "The other unknowns stand in factors of their own, which integrate to constants. That leaves:"
  joint-integrate-out: "To be rid of {name}, integrate the joint density over it. The factors without {name} go outside the integral:"
  joint-gather-squares: "Collect the terms in {name}. What has no {name} in it goes outside too:"
  joint-gather-powers: "Add the exponents:"
  joint-kernel-of: "Inside is {kernel}, the kernel of {rule}, with:"
  joint-grid: "This is not the kernel of any named family, and its integral has no simple formula. So what follows is numeric: a computer works out the formula at many values of {name}, and adds up the results in place of each integral."
  joint-where: "Here the coefficients are:"
  joint-normal-rule: "Complete the square, by {square}. That leaves the kernel of a Normal with variance {variance}, whose integral is known:"
  joint-by-calculus: "To be rid of {name}, integrate the joint density over it:"
  joint-gather: "Collect the terms:"
  joint-sum: This is not the formula of any named family. A computer works it out at each value of {name}, and divides by the total.
  joint-numeric: "None of the standard integrals gets rid of {others}. So what follows is numeric: a computer works out the joint density on a fine grid, and adds up the results in place of each integral."
  t-plan: Everything else depends on {spread}, so first find its posterior. We will average over that.
  t-new-mean: "Suppose for now that {spread} is known. Then {name} is {formula} plus independent Normal noise of mean 0, so it is Normal, with this mean:"
  t-linear-mean: "Suppose for now that {spread} is known. A linear formula in Normal unknowns is Normal, and its mean is the same formula in their means:"
  t-new-variance: "Its variance has two parts: our doubt about its mean, and then the noise of one observation:"
  t-linear-variance: "The variance of a sum is the sum of the variances, plus twice each covariance. A factor comes out squared from a variance:"
  t-average: "But {spread} is not known, so average this Normal density of {name} over the posterior of {spread}:"
  t-gather: "Add the exponents:"
  t-area: "Use that integral, with {shape} and {rate}:"
  t-divide: "Divide the bracket by {rate}. That only changes the constant factor:"
  t-degrees: "A t distribution with {df} degrees of freedom, location {location} and scale {scale} has the kernel {kernel}. The exponent gives the degrees of freedom:"
  t-scale: "The denominator inside the bracket gives the scale:"
  t-law: "The location is the centre of the square, {location}. In the order degrees of freedom, location, scale:"
  case-plan: "Work each case as a problem of its own, and find its evidence: how probable it makes the data. Then Bayes' rule weighs the cases. Their prior probabilities are:"
  case-mean: "In every case, all that the {name} say is in their mean. It is Normal, with the variance of one observation divided by {size}, so use it as the data:"
  case-total: "In every case, all that the {name} say is in their total. It is Poisson, with {size} times the mean of one count, so use it as the data:"
  case-start: Take the case ‘{case}’.
  case-no-unknown: "Nothing is unknown here, so the evidence is simply the probability, or density, of the data:"
  case-product: "These pieces of the data share no unknown, so their evidences multiply:"
  case-weigh: "Now weigh the cases. Multiply each one's prior probability by its evidence:"
  case-total-evidence: "By the law of total probability, their sum is the evidence over all the cases:"
  case-normalise: "By Bayes' rule, divide each by that sum to get its posterior probability:"
  case-ratio: "The Bayes factor compares how probable the two cases make the data. It is the ratio of their evidences, and their prior probabilities play no part:"
  case-in-general: By Bayes' rule, each case's posterior probability is proportional to its prior probability times its evidence, the integral of likelihood times prior. A computer works these out, and divides by their sum.
  case-mixture: "By the law of total probability, the distribution of {name} is a mixture: its distribution in each case, weighted by the probability of that case:"
  case-put-in: "Put in the probabilities and the distributions that were found above:"
  case-mixture-in-words: "The distribution of {name} is a mixture: its distribution in each case, weighted by the probability of that case."
  # Proofs
  proof-premises: "We start from what is given:"
  proof-first: "First:"
  proof-next: "Next:"
  proof-result: "So:"
  proof-setup: "By Bayes' rule, the posterior is proportional to the likelihood times the prior:"
  proof-joint: "By Bayes' rule, the joint posterior is proportional to the likelihood times the priors:"
  proof-support: "The likelihood is 0 wherever the parameter would make some of the data impossible. That leaves:"
  proof-collect: "Collect the terms in the parameter, and leave out the constant factors:"
  proof-square: "Complete the square:"
  proof-name: "This is the kernel of a known distribution:"
  proof-compare: "Compare this with {formula}, the form of {rule}, and read off the parameters:"
  proof-joint-normal: "The exponent is quadratic, so this is a joint Normal. The squares and products give its precision matrix, whose inverse is the covariance matrix:"
  proof-marginalise: "Integrate out the other unknowns:"
  proof-integrate: "Leave out the constant factors. That gives:"
  proof-components: "In each case by itself, the posterior is:"
  proof-total-probability: "By the law of total probability, weight each case by its probability, and add:"
  proof-mixture: "So it is the mixture with these weights:"
  proof-weigh: "Multiply each hypothesis's prior probability by its likelihood:"
  proof-before: "With no data, each hypothesis has its prior probability:"
  proof-evidence: "By the law of total probability, their sum is the probability of the data, which is called the evidence:"
  proof-normalise: "By Bayes' rule, a posterior probability is the likelihood times the prior, divided by the evidence:"
  proof-likelihoods: "Find the probability of the data if the hypothesis is true. Any unknown that it leaves is averaged over its prior:"
  proof-likelihood-of-the-other: "Do the same for the other hypothesis:"
  proof-likelihood-ratio: "The Bayes factor is the ratio of these two:"
  proof-beforehand: "Before the data, the probability was:"
  proof-odds: "The odds of an event are its probability divided by that of its opposite:"
  proof-bayes-factor: "The Bayes factor is the posterior odds divided by the prior odds:"
  proof-conditional: "A conditional probability is that of both events, divided by that of the condition:"
  proof-prior: "The prior, with its constant:"
  proof-likelihood: "The likelihood, which is the probability, or density, of the data given the parameter:"
  proof-sample: "Now the likelihood. Given the parameter the observations are independent, so their formulas multiply:"
  proof-new: "If the parameter were known, the new observation would have this formula:"
  proof-density: "Write out the density of {law}, with its constant:"
  proof-normaliser: "By the law of total probability, the evidence is the likelihood times the prior, integrated over the parameter:"
  proof-predict: "The parameter is not known, so average over its distribution. This is the law of total probability:"
  proof-given-one: "With the mean integrated out, and given the unknown that is left, the new observation has:"
  proof-put-in: "Put in the formulas:"
  proof-known-integral: "Add the exponents, and take the constant factors outside the integral:"
  proof-known-square: "Complete the square, and take the constant factors outside the integral. What is left is a Normal kernel, which integrates to the root of 2π times its variance:"
  proof-area-of: "Here the kernel is that of {law}:"
  proof-area-of-kernel: "Put the kernel's normalising constant in place of its integral:"
  proof-one-quadratic: "Add the exponents, multiply out the squares, and collect the terms in {name}:"
  proof-put-back: "Put in the coefficients:"
  proof-multiply-out: "Multiply out:"
  proof-antiderivative: "Find a function whose derivative is the integrand:"
  proof-between-the-ends: "The integral is its value at the upper end, less its value at the lower end:"
  proof-area: "The probability is the area under the density, or the sum of the probabilities, where the event holds:"
  proof-share-below: "The value that we need has this much probability below it:"
  proof-mean: "By the formula for its family's mean:"
  proof-var: "By the formula for its family's variance:"
  proof-mean-as-average: "By definition, a mean is the average of the values, each weighted by its probability or density:"
  proof-second-moment: "In the same way, find the mean of the square:"
  proof-by-squares: "The variance is the mean of the square, less the square of the mean:"
  proof-sd: "The standard deviation is the square root of the variance:"
  proof-each-part: "From the distribution of each unknown:"
  proof-each-case: "If we knew which case holds:"
  proof-linear-mean: "The mean of a sum is the sum of the means, and a constant factor comes out:"
  proof-linear-var: "The variance of a sum is the sum of the variances, plus twice the covariance of any two that are not independent. A factor comes out squared from a variance:"
  proof-covariance: "The covariance is the mean of the product, less the product of the means:"
  proof-given-parents: "If the parameter were known, the mean would be that of the observation's own distribution:"
  proof-spread-given-parents: "If the parameter were known, the variance would be:"
  proof-iterated-mean: "By the law of total expectation, take the mean as if the parameter were known, and then average that over the parameter:"
  proof-iterated-variance: "By the law of total variance, add two parts: the observation's own variance, on average, and the variance of its mean:"
  proof-put-in-moments: "Put in what was found above:"
  proof-from-the-posterior: "The parameter's own distribution gives these:"
  proof-still-normal: "A Normal mean plus independent Normal noise is Normal again, so its mean and variance settle it:"
  proof-combination: "A linear formula in jointly Normal unknowns is Normal again, so its mean and variance settle it:"
  proof-log: "A function is highest where its logarithm is highest, and that is easier to differentiate. The logarithm turns a product into a sum, and brings each exponent down:"
  proof-derivative: "At a peak the derivative is 0. Differentiate term by term:"
  proof-clear-fractions: "Multiply both sides by {bottom}:"
  proof-gather: "Multiply out, and move the terms in {name} to one side:"
  proof-solve: "Solve:"
  proof-maximum: "The second derivative is negative there, so this is a maximum:"
  proof-mode: "Setting the derivative of that to 0 gives the mode:"
  proof-mle: "Setting the derivative of that to 0 gives the maximum likelihood estimate:"
  proof-one-density: "The Fisher information comes from the likelihood. One observation has the distribution {law}:"
  proof-own-density: "The Fisher information comes from the likelihood. One observation has the density:"
  proof-log-likelihood: "Take the logarithm, which turns a product into a sum, and brings each exponent down. Terms without the parameter are a constant:"
  proof-differentiate: "Differentiate with respect to the parameter:"
  proof-differentiate-again: "Differentiate again:"
  proof-mean-of-data: "We will average this over the data, whose distribution gives:"
  proof-information: "The Fisher information is minus the mean of the second derivative. That of independent observations adds up:"
  proof-jeffreys: "The Jeffreys prior is proportional to the square root of the Fisher information. A square root halves each exponent, and constant factors are left out:"
  proof-let: "Name the new variable:"
  proof-invert: "Solve for the old variable:"
  proof-jacobian: "A change of variable stretches the axis. The Jacobian, the derivative of the old variable, says how much:"
  proof-substitute: "The new density is the old one at the matching place, times the absolute value of the Jacobian:"
  proof-substitute-both: "Two values of the old variable give the same new one. Add the old density at both, and multiply by the absolute value of the Jacobian:"
  proof-simplify: "Collect the factors:"
  proof-combine: "Put these into what is asked:"
  proof-rearrange: "Collect the factors into the form that is asked for:"
  proof-split: "Split this into the terms of the form that is asked for:"
  proof-rewrite-terms: "Write each term as the question does. Multiplying above and below the line by the same number leaves its value as it is:"
  proof-inner-integral: "Do the inner integral first, and treat the other unknown as a constant:"
  proof-outer-integral: "Put that into the outer integral:"
  proof-as-asked: "Written another way, these are the parameters that were to be shown:"

statuses:
  correct: Correct.
  blank: Nothing was written.
  review: A person will mark this.

badges: {correct: Correct, partial: Partly correct, incorrect: Incorrect, blank: No answer, review: Waiting for a person, void: Withdrawn}
lines: {valid: valid, wrong: wrong, follows: follows from a slip, slip: slip of the pen, prose: prose, unread: not checked}

milestones:
  setup: likelihood and prior written out
  collect: the terms expanded or collected
  square: the square completed
  name: the posterior named
  log: the log posterior
  derivative: the derivative
  solve: solving for the maximum
  rule: a rule that leads from the model to the result
  working: the rule worked out
  result: the result in closed form
  value: the value in its usual form
  form: the value in the form asked for
  jacobian: the Jacobian
  density: the new density
  log-likelihood: the log likelihood
  differentiate: the derivatives of the log likelihood
  information: Fisher's information
  prior: the prior

proof:
  line: "Line {line}: {text}"
  more: "Further lines with a fault: {count}."
  step: step {step} of the solution
  missing: "Not reached: {stages}."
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
  wrong-value: This is not the right value. Check each step against the numbers on your sheet.
  too-high: This is larger than the right value. Check each step against the numbers on your sheet.
  too-low: This is smaller than the right value. Check each step against the numbers on your sheet.
  not-a-probability: A probability must lie between 0 and 1. Check what you divided by.
  negative-spread: A variance or a standard deviation cannot be negative. Check the signs.
  negative-odds: A ratio of probabilities cannot be negative. Check the signs.
  below-the-range: This cannot be right, since the variable is never below {end}.
  above-the-range: This cannot be right, since the variable is never above {end}.
  ends-out-of-order: The ends are not right, and the first must be below the second.
  too-wide: The interval has the right centre, but is too wide. Check the spread and the quantile that you used.
  too-narrow: The interval has the right centre, but is too narrow. Check the spread and the quantile that you used.
  wrong-centre: The interval has about the right width, but is in the wrong place. Check its centre.
  wrong-ends: The ends are not right. Check the distribution first, and then the probability in each tail.
  wrong-length: The answer should be a list of {count} values.
  wrong-pieces: "Not right: {pieces}. Work each out again from the numbers on your sheet."
  wrong-pieces-only: "Not right: {pieces}. The rest of the answer is right."
  not-positive: This is no distribution, since {pieces} must be positive.
  wrong-parameters: The family is right, but its parameters are not. Go through the update again.
  wrong-total: These probabilities do not add up to 1. Divide each by their total.
  wrong-chances: "Not right: {count} of these probabilities. Check each product of prior and likelihood, and their total."
  wrong-component: A component of the mixture is missing or not right. Update each one on its own.
  wrong-weights: The components are right, but their weights are not. Weigh each by how well it predicts the data.
  missing-symbols: The right formula also depends on {symbols}.
  wrong-formula: This is not equal to the right formula. Put in simple numbers to find the step where it goes wrong.
  wrong-curve: This does not have the shape of the right function. Check each factor and its exponent.
  follow-through: This is not the true value, but it follows rightly from what you gave for {items}.
  follows-unsupported: Following on from your own answers earns only half here, because what you gave for {items} is neither right nor a mistake that can be traced to the numbers on your sheet.
  follows-the-prior: Following on from your own answers earns only half here, because what you gave for {items} is what the prior alone gives, without the data.
  stage-missing: No credit for the stage “{stages}”, which is not shown.
  stage-wrong: No credit for the stage “{stages}”, which is wrong or not shown.
  stage-unsupported: No credit for the stage “{stages}”. It is stated, but the working before it does not lead to it.
  stages-after-one-error: "No credit for: {stages}. Work that is complete but for one error still earns 30%."
  wrong-set-up: The set-up is wrong, so the work that follows from it earns half of the points at most.
  wrong-lines: Each error lowers the most that a derivation can earn by a fifth (line {lines}).
  slip: A slip of the pen costs a tenth of what was earned, and is counted once.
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
  waits: This may follow from your answer to an earlier part, which could not be checked automatically, so a person will mark it.
  manual: A person marks this part.
  attachment: "This came as a file that a person must read: {path}"
  unlabelled: "It is not clear which item this text answers. See {path}"
  not-found: "No answer to this item could be read, but the document may hold one: {path}"
  from-a-pdf: "Text from a PDF may have lost a power or a fraction, so a person will check this against the page: {path}"
  beside-a-picture: "A picture, a note or a link may hold more of this answer, so a person will mark it: {path}"
  from-code: "This comes with a program, whose output may not be the answer, so a person will mark it: {path}"
  may-be-misread: "This may not have been read as the document shows it, so a person will mark it: {path}"
  files-differ: "Another file that came with this one gives a different answer, so a person will mark it: {path}"
  damaged-document: "This document is damaged, and could not be read. A person will try to open it: {path}"
  locked-document: "This document has a password, and could not be read. A person will ask for a copy without one: {path}"
  oversized-document: "This document is over a limit of size, time or memory, and was not read. A person will open it: {path}"
  other-assignment: "This answer file was saved from another assignment's sheet. See {path}"
  maybe-cut: This download may have cut the answer at a "<". Download the responses as an HTML table and grade that.
  answer-changed: The answer has changed since a person marked it.
  error-cell: "The spreadsheet shows an error, such as #NAME?, in place of the answer. A person will look at the original."
  damaged-file: The answer file is damaged, or was edited by hand, and could not be read. A person will open it.
  key-refused: This question's key cannot be confirmed, so a person will mark the answer.
  marks-differ: Two people gave this answer different marks, in two copies of the folder. A person will give the mark that counts.
  comment-differs: Two copies of the folder gave different points to a comment on this answer. A person will settle which count.
  readings-differ: Two people typed in this answer differently, in two copies of the folder. A person will look at it again.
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

# In place of a reason whose details come from the model or the key, until the student may see the solutions.
guarded:
  not-equal: The two sides are not equal. Put in simple numbers to see where they part.
  numbers-differ: The two sides are different numbers. Work this step out again.
  ratio-varies: The ratio of the two sides still depends on {parameter}, so they are not proportional.
  ratio-not-positive: The ratio of the two sides is not a positive constant. Check the signs.
  difference-varies: The difference of the two sides still depends on {parameter}, so it is not a constant.
  prior-exponent-high: The prior's exponent of {base} is too high.
  prior-exponent-low: The prior's exponent of {base} is too low.
  likelihood-exponent-high: The likelihood's exponent of {base} is too high.
  likelihood-exponent-low: The likelihood's exponent of {base} is too low.
  exponent-high: The exponent of {base} is too high.
  exponent-low: The exponent of {base} is too low.
  spreadsheet-date: A spreadsheet seems to have turned a fraction into a date, so a person will mark it.

# Why an answer went to a person, told once they have marked it.
doubts:
  unreadable: The answer could not be read.
  hedged: A word or sign in the answer may change its meaning.
  several-answers: More than one answer is given.
  other-quantity: The answer gives a value for something other than what was asked.
  other-form: The answer is not in the form that was asked for.
  no-such-option: The answer does not point to one of the choices.
  false-in-words: What is said in words does not seem to agree with the model.
  circular: The result seems to be used in its own proof.
  no-mathematics: No mathematics was found to check.
  classmates-numbers: The set-up does not fit the numbers on this sheet.

# The pieces of an answer: a family's parameters, and an interval's ends.
pieces:
  numbered: entry {place}
  lower-end: the lower end
  upper-end: the upper end
  alpha: the parameter α
  beta: the parameter β
  mean: the mean
  variance: the variance
  covariance: the covariance matrix
  shape: the shape
  rate: the rate
  scale: the scale
  location: the location
  minimum: the minimum
  df: the degrees of freedom
  s2: the squared scale
  a: the lower bound
  b: the upper bound
  n: the number of trials
  p: the probability p
  r: the parameter r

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
  follow-through: Followed through from unsupported numbers, or from the prior alone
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
  late-rival: A different answer came after the deadline. The one shown came on time, so it is the one that counts.
  held-other-assignment: The file that you handed in was saved from another assignment's sheet. Hand in the file from this sheet, and tell your instructor.
  held-damaged-document: Your document is damaged, and could not be read. Save it again, hand that in, and tell your instructor.
  held-locked-document: Your document has a password, and could not be read. Hand in a copy without one, and tell your instructor.
  held-damaged-file: Your answer file is damaged, and could not be read. Save it again from your sheet, hand that in, and tell your instructor.
  total: Total
  yours: Your answer
  read-as: Read as
  first-error: first wrong line
  solution: Worked solution
  withheld: Right answers and worked solutions appear here when the instructor releases them.
  lost: Where marks were lost
  none-lost: No marks were lost.
  none-lost-yet: No marks were lost on what has been marked so far.
  pending: These answers have no mark yet, so your total may rise.
  typed: As typed
  missing: No work of yours has been received.
  not-on-roster: "{email} is not on the roster, so nothing was marked. Tell your instructor."
  excused: You are excused from this assignment.
  by-person: Marked by a person.
  no-note: A person gave this mark, and left no note. Ask your instructor if the reason is not clear.
  marker-found: "From the automatic check: {text}"
  late: "Late: {share}% taken off."
  point-lost: (−{points} point)
  points-lost: (−{points} points)
  point-gained: (+{points} point)
  points-gained: (+{points} points)
  adjusted: Adjusted by the person who marked it.
  at-least-zero: A mark does not go below 0.
  at-most-full: A mark does not go above the item's points.
  typed-in: "Read from your work and typed in by {name}."
  seen-blank: "Your work was read by {name}, who found nothing written for this item."
  someone: a person
  questioned: "Question about this mark, when it was {score}:"
  question-waits: This mark waits for a person to look at it again.
  questions-wait: These marks were questioned. Your total is not final until a person has looked at them again.
  looked-again: A person has looked at it again.
  reply: "Reply:"
  marked-again: Marked again by a person, after your question.
  right: Right answer
  void: This item was withdrawn, and counts for nobody.
  full: This item was withdrawn, and everyone has its points.
  file: (a file)

# The message that carries a student's sheet or feedback.
mail:
  greeting: Dear {name},
  greeting-no-name: Hello,
  sheet: sheet
  feedback: feedback
  sheet-subject: "{title}: your sheet"
  feedback-subject: "{title}: your feedback"
  link-subject: "{title}: your personal link"
  link: This is your own link to "{title}". Open it whenever you want to work online; it needs no password.
  link-update: Use it in place of the one that was sent to you earlier.
  link-keep: Keep this message, and do not pass it on. Anyone who has the link can see your work and hand in as you. If someone else has seen it, ask your instructor for a new one.
  update-subject: "{subject} (updated)"
  test-subject: "[Test] {subject}"
  sheet-attached: Your own sheet for "{title}" is attached. Please do not use a classmate's, which may have other numbers.
  sheet-page: To type your answers, save the HTML file and open it in a browser such as Chrome or Firefox.
  feedback-attached: Your feedback on "{title}" is attached. Save the file, and open it in a browser.
  solutions: It includes the worked solutions.
  update: This replaces the one that was sent to you earlier.
  id: "Student ID: {id}"
  due: "Due: {due}"
  total: "Total: {total}"

maths:
  scroll: "There is more: scroll sideways →"

plot:
  prior: Prior
  scaled-prior: Prior (scaled)
  likelihood: Likelihood (scaled)
  posterior: Posterior
  distribution: Distribution
  right: "{item} right answer: {value}"
  yours: "{item} your answer: {value}"
  yours-and-right: "{item} yours, right: {value}"
  caption: "The model of {items}, with your numbers."
  conditional-caption: "The model of {items}, with the given values held fixed."

catalogue:
  own-language: English
  how-to-tick: Tick problems in the order that you want them, and copy the command that starts the assignment.
  how-to-type: "To start an assignment, give the ids of up to {limit} problems:"
  example-numbers: Open a problem to read it, with example numbers and its solution.
  search: Search titles, ids and text
  topic: Topic
  any-topic: Any topic
  no-topic: No topic
  kind: Kind of answer
  any-kind: Any kind
  one-problem: 1 problem
  many-problems: "{count} problems"
  found: "{count} of {all} problems"
  nothing-found: No problem matches. Try fewer words, or any topic and kind.
  weeks: Ready-made weekly sets
  tick-these: Tick these
  also: "See also:"
  only-ticked: Only these
  clear: Clear
  folder: Folder
  language: Language
  copy: Copy
  copied: Copied
  copy-by-hand: This browser would not copy it. The command is selected, so copy it yourself.
  full: An assignment takes up to {limit} problems. Untick one to add another.
  bad-folder: Name the folder with letters, digits, spaces and . _ - / only, and do not start with a dash.
  rename-file: This file's path has a character that shells read differently. Rename it to tick it here.

kinds: {short: Short answer, choice: Choice, derivation: Derivation, manual: Marked by a person}

# In teaching order, which the catalogue follows.
topics:
  bayes-rule: Bayes' rule
  interpretation: What a posterior means
  beta-binomial: "A proportion: Beta and Binomial"
  likelihood: The likelihood
  gamma-poisson: "Counts: Gamma and Poisson"
  gamma-exponential: "Waiting times: Gamma and Exponential"
  normal: A Normal mean
  credible-interval: Credible intervals
  map: MAP estimates
  decisions: Decisions and loss
  predictive: Prediction
  priors: Choosing a prior
  dirichlet-multinomial: "Categories: Dirichlet and Multinomial"
  pareto-uniform: "An upper bound: Pareto and Uniform"
  censoring: Censored data
  change-of-variable: Change of variable
  normal-variance: An unknown variance
  two-groups: Comparing two groups
  evidence: The evidence
  bayes-factor: Bayes factors
  mixtures: Mixture priors
  computation: Markov chain Monte Carlo
  regression: Regression
  regularisation: "Regularisation: ridge and lasso"
  machine-learning: Machine learning

solved:
  title: Solutions
  solution: Solution
  own-numbers: These are the numbers on the sheet of {student}. Other students' numbers and answers may differ.
  version-numbers: These are the numbers of version {version}. Those of other versions may differ.
  example-numbers: These numbers are an example. Each student is dealt their own, where a problem has any.

report:
  title: Class report
  students: Students
  student: Student
  scored: Fully marked
  mean: Mean
  median: Median
  close: Close
  one-student: 1 student
  many-students: "{count} students"
  head-count: "{count}"
  and-more: and {count} more
  pending: Waiting for a person
  missing: Missing
  excused: Excused
  marked: Marked
  waiting: Waiting
  late: late
  maybe-held: may have held work
  nobody-waits: No answer is waiting.
  nobody-missing: Nobody is missing.
  how-to-review: "Mark them on the Marking tab, or with"
  hardest: Hardest items
  earned: "{share:.0%} earned"
  nothing-marked: Nothing has been marked yet.
  nothing-lost: Every marked answer has full marks.
  held: Work that counts for nobody yet
  notices: Notices
  scores: Scores
  scores-note: Students by percentage of the total, leaving out those who are missing, excused or waiting.
  scored-between: "Scored {range}% of the total"
  by-item: Items
  item: Item
  item-named: Item {item}
  later-file: a later file
  answered: Answered
  lost: Wrong
  lost-in-full: Wrong or partly wrong
  blank: Blank
  difficulty: Difficulty
  discrimination: Discrimination
  discrimination-short: Discr.
  withdrawn: Withdrawn
  items-note: >-
    Wrong includes partly wrong. Difficulty is the mean share of the points earned, so lower is harder. Discrimination
    is the correlation with the rest of the total; below 0.2 is worth a look, though it is noisy in a small class.
  mistakes: Commonest mistakes
  wrong-of: "{wrong} of {answered} wrong"
  mistakes-note: >-
    Each answer is compared with that student's own key, allowing for rounding. A relation to the key is listed only if
    more students share it than chance would explain. Questions and options are worded as on one student's sheet.
  chose: "Chose: {option}"
  other: Other wrong answers
  by-person: Marked down by a person
  wrote: wrote
  key: key
  proofs: Where proofs broke
  stopped: "Did not show: {stage}"
  variants: Were some variants harder?
  gap: "Problem {problem}: variants with {split} averaged {low:.0%} ({few}), against {high:.0%} for the others ({rest})."
  gap-harder: "Problem {problem}: variants with {split}"
  gap-others: "Problem {problem}: variants without {split}"
  no-gap: No split by story or by the size of a number shows a gap beyond chance.
  resemblances: Work that fits another student's numbers
  resemblance: The answers of {student} to {items} are right for the sheet of {other}.
  set-up-fits: The set-up of {student} in {item} fits the numbers of {others}, and not their own, so a person marks it.
  version-resemblance: The answers of {student} to {items} are right for version {other}, which is not theirs. Check which sheet they had.
  set-up-fits-version: The set-up of {student} in {item} fits the numbers of version {others}, and not their own, so a person marks it.
  resemblances-note: This is for a person to look at. It proves nothing, and takes no marks away.
  everyone: All students
  state: State
  total: Total
  everyone-note: Each name opens that student's feedback. A question mark is an answer that waits for a person, and a dash a blank.
  scroll-sideways: Scroll sideways for each item.
  none: None.

# How a wrong answer is related to the student's own key.
relations:
  twice: twice the key
  half: half the key
  sign: the key with the opposite sign
  times: "{constant} times the key"
  over: the key divided by {constant}
  plus: the key plus {constant}
  minus: the key minus {constant}
  copied: just {constant}
  reciprocal: the reciprocal of the key
  square: the square of the key
  root: the square root of the key
  complement: one minus the key
  swapped: as in the key, but swapped
  part: the answer to {item}
  same: "{value}, whatever the sheet"
  rough: about {constant}
  given: the sheet's {name}

# The part of an answer that has such a relation.
aspects:
  whole: Gave {relation}
  every: "Every number: {relation}"
  lower: "Only the lower end is wrong: {relation}"
  upper: "Only the upper end is wrong: {relation}"
  width: "The right centre, but the width is {relation}"
  parameter: "Only {name} is wrong: {relation}"
