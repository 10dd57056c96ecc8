"""MultivariateNormal([means], [[covariances]]), as a result or an answer."""

from grader.bayes.family import Family
from grader.language import to_translate

FAMILY = Family(
    name="MultivariateNormal",
    spellings=("mvn", "bvn", "mvnorm", "mvnormal"),
    parameters=("mean", "covariance"),
    synonyms={
        **dict.fromkeys(["mu", "m"], ("mean", "x")),
        **dict.fromkeys(["variance", "Omega", "V"], ("covariance", "x")),
    },
    to_declare=to_translate("Declare one Normal after another: a ~ Normal(0, 1); b ~ Normal(a/2, 3/4)."),
)
