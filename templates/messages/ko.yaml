language-name: 한국어
homework: 베이즈 추론 과제
bank: 문제 은행
sample-student: 예시 학생 {number}
sample-answer: 답은 {answer}입니다.

sheet:
  name: 이름
  id: 학번
  sample-name: 예시 학생
  version: 유형
  due: 마감
  answer: 답
  point: "{points}점"
  points: "{points}점"
  how: 답안 작성법.
  conventions: 표기.
  own-numbers: 문제의 수는 학생마다 다르다.
  rounding: >-
    정확한 값을 쓰거나, 마지막에 한 번만 반올림하여 유효숫자 세 자리 이상으로 쓴다.
    정수는 모든 자리를 쓴다.
  typing: "`3/7`, `0.429`, `sqrt(2)*x`, `Beta(a, b)`, `[0.12, 0.34]`처럼 입력하고, 선택형은 기호로 답한다. LaTeX도 쓸 수 있다."
  proofs: 증명은 한 줄에 한 단계씩 쓰고, $\propto$는 `propto`로, 상수항은 `+ 상수`로 입력한다.
  decimals: 수는 유효숫자 세 자리 이상의 소수로 입력하고, 정수는 그대로 쓰시오.
  labelled: 답마다 줄을 바꾸고 "{example}"처럼 문항 번호를 앞에 쓰시오.

# HTML 문제지에만 나온다.
sheet-page:
  earlier: 이 문제지의 이전 판이나 수치가 같은 다른 문제지에 입력한 답이 이 브라우저에 남아 있습니다.
  bring-back: 그 답 불러오기
  handing-in: 제출.
  saving: >-
    입력한 내용은 이 브라우저에 임시 저장된다(시크릿 창 제외). 다 풀었으면 답안 파일을 저장하여 제출한다.
    다른 컴퓨터에서 이어서 풀려면 답안 파일을 저장한 뒤 그곳에서 연다.
  preview: 미리 보기.
  previewing: 뜻이 분명한 식은 입력란 아래에 파란 수식으로 나타난다. 나머지는 입력한 그대로 보이며, 채점은 똑같이 된다.
  no-scripts: 스크립트가 차단되어 여기서는 답을 입력할 수 없습니다. 이 파일을 내려받아 Chrome이나 Firefox 같은 브라우저에서 여세요.
  as-text: 또는 다음과 같은 텍스트 파일을 제출해도 됩니다.
  no-draft: 이 브라우저에서는 임시 저장이 되지 않습니다. 창을 닫기 전에 답안 파일을 저장하세요. 미리 보기 화면이라면 문제지를 먼저 내려받으세요.
  clear-choice: 선택 지우기
  open: 답안 파일 열기
  save: 답안 파일 저장
  differences: 파일의 답이 이 화면과 다릅니다
  choosing: 이 화면의 답이 더 최근 것일 수 있습니다. 아래 문항에 어느 쪽을 남길지 고르세요. 비어 있는 문항은 어느 쪽을 골라도 파일의 답으로 채워집니다.
  on-page: 이 화면
  in-file: 파일
  keep-page: 이 화면의 답 유지
  use-file: 파일의 답으로 바꾸기
  cancel: 취소

# HTML 문제지의 스크립트가 일반 텍스트로 보여 준다.
sheet-script:
  brought-back: 이전 답을 불러왔습니다. 이 문제들의 답이 맞는지 확인하고 답안 파일을 저장하세요.
  progress: "{all}문항 중 {done}문항 작성"
  not-saved: 아직 파일로 저장하지 않았습니다.
  up-to-date: 저장한 파일과 내용이 같습니다.
  out-of-date: 저장한 파일과 다른 답이 있습니다({items}). 다시 저장하세요.
  saved: "{file} 파일로 저장했습니다. 가장 최근에 저장한 파일을 제출하세요."
  blank: "비어 있는 문항: {items}."
  opened: "{file} 파일을 열었습니다."
  opened-blank: "{file} 파일에는 답이 없습니다."
  garbled: 읽을 수 없는 글자가 있습니다. {items}번 문항을 확인하세요.
  other-assignment: 다른 과제({title})의 문제지에서 저장한 파일입니다.
  other-student: 다른 학생({id})의 파일입니다.
  damaged: 파일이 손상되었거나 답안 파일이 아닙니다.
  unchanged: 이 화면의 답은 그대로입니다.
  unbalanced: 표시된 괄호의 짝이 맞지 않습니다.
  too-long: 너무 길어서 자동으로 채점할 수 없으므로 담당자가 직접 채점합니다.

tolerances:
  exact: 정확한 값을 쓰시오.
  digits: 유효숫자 {size}자리 이상으로 쓰시오.
  abs: 허용 오차는 {size}이다.
  rel: 허용 오차는 {size}%이다.

# 문항 옆에 일반 텍스트로 표시된다.
forms:
  table: '각각의 확률을 "{labels}" 꼴로 쓰시오.'
  long-table: '각 값과 그 확률을 "값: 확률, 값: 확률" 꼴로 쓰시오.'
  odds: 하나의 수로 쓰거나 a:b처럼 비로 쓰시오.
  likelihood: 식으로 쓰시오. 상수배는 생략해도 된다.
  kernel: 분포의 이름이나 밀도의 식으로 쓰시오. 상수배는 생략해도 된다.
  density: 상수까지 포함한 밀도를 x 또는 새 문자 하나의 식으로 쓰시오.
  joint: 평균과 공분산 행렬을 {variables} 순서로, N([m1, m2], [[v1, c], [c, v2]]) 꼴로 쓰시오.
  named: Laplace(위치=1, 척도=2)처럼 분포의 이름과 각 모수의 이름을 함께 쓰시오.

conventions:
  Beta: $\mathrm{Beta}(\alpha, \beta)$의 밀도는 $p^{\alpha - 1}(1 - p)^{\beta - 1}$에 비례한다.
  Normal: $\mathcal{N}(m, v)$는 평균이 $m$, 분산이 $v$인 정규분포이다.
  Gamma: $\mathrm{Gamma}(a, b)$는 형상 모수가 $a$, 비율 모수가 $b$이며 평균은 $a/b$이다.
  InverseGamma: $\mathrm{InverseGamma}(a, b)$의 밀도는 $x^{-a - 1} e^{-b/x}$에 비례한다.
  Exponential: $\mathrm{Exponential}(\lambda)$는 비율 모수가 $\lambda$이며 평균은 $1/\lambda$이다.
  Uniform: $\mathrm{Uniform}(a, b)$는 $a$와 $b$ 사이의 균등분포이다.
  Laplace: $\mathrm{Laplace}(m, b)$의 밀도는 $e^{-|x - m|/b}$에 비례한다.
  Pareto: $\mathrm{Pareto}(a, m)$의 밀도는 $x \ge m$에서 $x^{-a - 1}$에 비례한다.
  Dirichlet: $\mathrm{Dirichlet}(\alpha_1, \dots, \alpha_K)$의 밀도는 $\prod_k \theta_k^{\alpha_k - 1}$에 비례한다.
  StudentT: $\mathrm{StudentT}(\nu, m, s)$는 자유도가 $\nu$인 $T$에 대해 $m + s T$의 분포이다. 척도 $s$는 제곱하지 않은 값이다.
  Cauchy: $\mathrm{Cauchy}(m, s)$는 위치가 $m$, 척도가 $s$이다.
  LogNormal: $\mathrm{LogNormal}(m, v)$는 로그의 평균이 $m$, 분산이 $v$이다.
  ScaledInvChiSquared: $\mathrm{ScaledInvChiSquared}(\nu, s^2)$은 $\mathrm{InverseGamma}(\nu/2, \nu s^2/2)$와 같다.
  BetaBinomial: $\mathrm{BetaBinomial}(n, \alpha, \beta)$는 성공 확률이 $\mathrm{Beta}(\alpha, \beta)$를 따르는 시행 $n$번의 성공 횟수이다.
  MultivariateNormal: 다변량 정규분포는 평균 벡터와 공분산 행렬로 나타낸다.
  Bernoulli: $\mathrm{Bernoulli}(p)$는 확률 $p$로 1이 된다.
  Binomial: $\mathrm{Binomial}(n, p)$는 시행 $n$번의 성공 횟수이다.
  Geometric: $\mathrm{Geometric}(p)$는 첫 성공까지의 시행 횟수이며 성공한 시행도 센다.
  NegativeBinomial: $\mathrm{NegativeBinomial}(r, p)$는 $r$번째 성공 전까지의 실패 횟수이다.
  Poisson: $\mathrm{Poisson}(\lambda)$의 평균은 $\lambda$이다.
  Multinomial: $\mathrm{Multinomial}(n, \theta)$는 시행 $n$번의 범주별 횟수이다.
  DiscreteUniform: $\mathrm{DiscreteUniform}(a, b)$는 $a$와 $b$를 포함한다.

notation: {not: "{event} 아님", const: 상수, mode: 최빈값, median: 중앙값, quantile: 분위수, odds: 오즈}

roles:
  hypothesis: 참인 가설
  observed: 관측값
  successes: 관측된 성공 횟수
  outcome: 관측한 일이 일어났으면 1, 아니면 0인 변수
  sample: $i$번째 관측값
  future: 새 관측값
  future-successes: 새 시행에서의 성공 횟수
  future-outcome: 새 시행에서 그 일이 일어나면 1, 아니면 0인 변수

stages:
  define: 아래에서 {symbol:은} {meaning}이다.
  define-sample: 아래에서 {symbol:은} {meaning}이고, {whole:은} 이들 전체이다.
  recall: 앞 문항에서 다음을 얻었다.
  found-above: 이는 위에서 이미 구하였다.
  so: 따라서 다음을 얻는다.
  put-back: 이를 다시 대입한다.
  likewise: 마찬가지로 다음을 얻는다.
  answer: "답:"
  convert-to-variance: "{rule}의 둘째 모수는 분산이므로, 먼저 {name}의 분포의 분산을 구한다."
  convert-to-rate: "{rule}에는 비율 모수를 쓰므로, 먼저 {name}의 분포에서 그 값을 구한다."
  convert: 먼저 {name}의 분포에서 {rule}에 쓰는 모수의 값을 구한다.
  given-mean: "{rule}의 평균을 주어진 값과 같다고 놓는다."
  given-mode: "{rule}의 최빈값을 주어진 값과 같다고 놓는다."
  given-variance: "{rule}의 분산을 주어진 값과 같다고 놓는다."
  given-sd: "{rule}의 분산을 주어진 표준편차의 제곱과 같다고 놓는다."
  first-equation: 첫째 식에서 한 모수를 다른 모수로 나타낸다.
  second-equation: 이를 둘째 식에 대입하여 푼다.
  share-out: 평균은 이 합에서 첫째 모수가 차지하는 비율이다.
  mean-in-variance: 분산의 식에 평균을 넣고, 두 모수의 합에 대해 푼다.
  so-the-prior: 두 모수가 정해졌으므로 사전분포는 다음과 같다.
  fitted: 주어진 조건에 맞는 모수는 식으로 풀리지 않으므로 수치적으로 찾는다.
  fisher: 피셔 정보량은 로그 가능도의 이계도함수의 평균에 음의 부호를 붙인 것이다.
  root-of-information: 제프리스 사전분포는 피셔 정보량의 제곱근에 비례한다.
  prior: "{unknown}의 사전분포는 {law}이다. {rule}의 밀도에서 상수배를 생략한 부분, 곧 커널은 {kernel}이다. 그러므로 사전밀도는 다음에 비례한다."
  prior-limit: 이 사전분포는 적분이 유한하지 않은 부적절 사전분포이다. 그래도 {law}의 커널로 보고 그대로 쓸 수 있다.
  prior-own: 주어진 밀도는 상수배를 무시하면 다음과 같다.
  prior-flat: 사전분포가 평평하다. 곧 범위 안에서 밀도가 일정하다.
  prior-uniform: "{unknown}의 사전분포는 균등분포이고, 이는 {law:과} 같다. 그 밀도는 상수이다."
  posterior-as-prior: 앞에서 구한 사후분포 {law}에는 이전 데이터의 정보가 모두 들어 있다. 그러므로 이를 새 사전분포로 삼고, 가능도에는 새 데이터만 넣는다.
  hold: "{unknown}의 조건부분포를 구할 때는 주어진 값을 모두 상수로 보고, {unknown:이} 들어 있는 인수만 남긴다."
  other-data: 나머지 데이터는 {unknown:과} 무관하므로 그 가능도는 상수배일 뿐이다.
  no-data: 갱신할 데이터가 없으므로 분포는 다음과 같다.
  likelihood-of-one: 관측값 {value:을} 넣고, {unknown:이} 없는 인수는 상수배이므로 생략한다.
  law-by-case: 어느 가설에서나 {name}의 분포는 {rule}의 꼴이고, 모수의 값만 가설에 따라 다르다.
  law-of-data: 가능도를 구한다. {unknown:이} 주어지면 {name}의 분포는 {law}이다.
  family-density: 공식에 따르면 {rule}의 밀도는 {name}에서 {formula}이다.
  family-mass: 공식에 따르면 {rule}에서 값이 {name}일 확률은 {formula}이다.
  own-likelihood: 가능도를 구한다. 적분이 1이 되도록 상수를 맞춘 {name}의 밀도에 관측값 {value:을} 넣는다.
  likelihood-of-a-sample: "{size}개의 관측값은 서로 독립이다. 그러므로 각각의 식을 곱하여 지수끼리 더하고, {unknown:이} 없는 인수는 생략한다."
  sample-with-squares: 이를 대입한다. {unknown:이} 없는 항은 상수배일 뿐이므로 생략한다.
  own-sample: 가능도를 구한다. 각 {name}의 밀도는 적분이 1이 되도록 상수를 맞춘 주어진 식이다. {size}개의 관측값은 서로 독립이므로 이를 모두 곱한다.
  likelihood-of-labels: 가능도는 관측된 결과들의 확률을 곱한 것이다.
  statistics: 데이터에서 다음을 얻는다.
  put-in-the-data: 이 값을 대입한다.
  sample-mean: 가능도를 구한다. {unknown:이} 주어지면 각 {name}의 분포는 {law}이다. {unknown}에 대한 정보는 모두 표본평균 {centre}에 담긴다. 표본평균도 정규분포를 따르고, 그 분산은 관측값 하나의 분산을 표본 크기 {size:으로} 나눈 것이다.
  likelihood-of-the-mean: 그러므로 가능도는 이 정규분포의 밀도에 {seen:을} 넣은 것이다.
  bounds: "{event:이라}는 것만 알고 있으므로 이 사건이 일어날 확률을 쓴다."
  support: 이 식은 모든 관측값이 그 분포의 범위 안에 있을 때만 성립하고, 그 밖에서는 가능도가 0이다. 그러므로 다음이 필요하다.
  both-ranges: 사전밀도는 {range}일 때만 0이 아니다. 사후분포의 범위는 두 조건을 모두 만족하는 곳이다.
  likelihood-function: 가능도를 모수의 함수 $L$로 쓰면 다음과 같다.
  likelihood-factored: 가능도를 모수의 함수 $L$로 쓰면 다음과 같다. 뒤의 식은 공통인수를 묶은 것이고, 어느 쪽으로 써도 된다.
  likelihood-product: 관측은 서로 독립이므로 전체 가능도 $L$은 이들의 곱이다.
  bayes: 베이즈 정리에 따라 사후밀도는 가능도와 사전밀도의 곱에 비례한다.
  bayes-several: 베이즈 정리에 따라 사후밀도는 가능도와 사전밀도의 곱에 비례한다. 가능도는 데이터마다 구한 인수의 곱이다.
  add-exponents: 밑이 같은 거듭제곱끼리 곱할 때는 지수를 더한다.
  multiply-out: 제곱을 전개하여 {unknown:이} 없는 항을 생략하고 지수끼리 더한다.
  match: 이 식은 {rule}의 커널인 {kernel}의 꼴이다. 지수를 그대로 옮겨 적지 말고, 지수끼리 같다고 놓아 모수를 구한다.
  end-of-range: 나머지 모수는 범위의 끝값이다.
  expand-squares: 지수를 한데 모아 2분의 1을 괄호 밖으로 꺼내고, 제곱을 각각 전개한다. {unknown:이} 없는 항은 상수배가 될 뿐이므로 생략한다.
  collect-squares: "{square}의 항과 {unknown}의 항을 각각 모아 {form}의 꼴로 쓴다."
  square-rule: 완전제곱꼴로 고친다. 마지막 항에는 {unknown:이} 없으므로 역시 생략할 수 있다.
  read-normal: 남는 것은 {kernel}이고, 이는 분산이 {variance}, 평균이 {mean}인 정규분포의 커널이다. {precision:은} 분산의 역수인 정밀도이므로, 정밀도끼리 더해진 셈이다.
  so-the-posterior: 따라서 사후분포는 다음과 같다.
  so-the-conditional: 따라서 조건부분포는 다음과 같다.
  no-family: "{unknown}의 범위는 {low}부터 {high}까지이고, 이 범위에서 이 식은 알려진 분포족의 커널이 아니다. 그러므로 식을 그대로 쓴다."
  up-to-a-constant: 따라서 상수배를 무시하면 다음과 같다.
  read-off: "{law:을} {rule:과} 맞추어 본다."
  priors: 사전확률은 다음과 같다.
  priors-multiplied: 각 조합의 사전확률은 곱셈 법칙으로 구한다.
  priors-summed: 관측하기 직전의 확률이 사전확률이 된다. 전체 확률의 법칙에 따라, 각각이 일어날 수 있는 경우의 확률을 모두 더한다.
  likelihoods: 가설의 가능도는 그 가설이 참일 때 이 데이터가 나올 확률이다.
  likelihoods-in-part: 가설의 가능도는 그 가설이 참일 때 데이터의 밀도이다. 모든 가설에 공통인 인수는 나중에 약분되므로 생략한다.
  likelihoods-multiplied: 가설의 가능도는 그 가설이 참일 때 이 데이터가 나올 확률이다. 가설이 주어지면 관측은 서로 독립이므로 확률을 곱한다.
  weigh: 가설마다 사전확률과 가능도를 곱한다.
  odds-again: 지금까지의 오즈에 이 가능도의 비를 곱한다.
  from-odds: 오즈를 다시 확률로 바꾼다.
  weigh-again: 앞에서 구한 곱에는 사전확률과 이전 데이터가 이미 들어 있다. 여기에 새 가능도를 곱한다.
  only-the-new-data: 앞 문항의 결과에서 이어 가므로 새 관측의 가능도만 구하면 된다. 가설이 주어지면 새 관측은 앞의 관측과 독립이다.
  evidence: 전체 확률의 법칙에 따라 그 합이 데이터가 나올 확률, 곧 증거이다.
  many-hypotheses: 베이즈 정리에 따라 가설마다 사전확률과 가능도를 곱하고 그 전체 합으로 나눈다. 가설이 많으므로 스프레드시트나 프로그램으로 계산한다.
  normalise: 베이즈 정리에 따라 각 사후확률은 사전확률과 가능도의 곱을 증거로 나눈 값이다.
  bayes-rule: 베이즈 정리에 따라 사후확률은 사전확률과 가능도의 곱을 증거로 나눈 값이다.
  add-priors: 데이터가 없으므로 사전확률을 그대로 쓴다.
  add-cases: 각 경우의 확률에서 다음을 얻는다.
  each-case-alone: 어느 가설이 참인지 안다면 다음과 같다.
  mix-the-cases: 실제로는 어느 가설이 참인지 모르므로, 구하는 분포는 각 가설의 확률을 가중치로 하여 이들을 섞은 것이다.
  total-chance: 전체 확률의 법칙에 따라, 각 경우의 값에 그 경우의 확률을 곱하여 더한다.
  total-mean: 전체 기댓값의 법칙에 따라, 각 경우의 평균에 그 경우의 확률을 곱하여 더한다.
  mean-of-a-table: 평균은 각 값에 그 확률을 곱하여 더한 것이다.
  likeliest-value: 최빈값은 확률이 가장 큰 값이다.
  likeliest-hypothesis: 최대가능도(최대우도) 추정값 MLE는 이 데이터가 나올 확률이 가장 큰 가설이다. 사전확률은 쓰지 않는다.
  evidence-sum: 증거는 모든 가설에 대해 사전확률과 가능도의 곱을 더한 값이다.
  area-rule: "{rule}의 밀도는 적분하면 1이므로, 그 커널의 적분은 계산하지 않아도 알 수 있다."
  beta-function: 이를 베타 함수라 하며, {beta}이다.
  gamma-function: 감마 함수는 {step:을} 만족하므로, 자연수에 대해서는 {whole}이다.
  use-area-rule: "{rule}의 커널의 적분 공식을 쓴다."
  power-rule: 공식 {formula:을} 써서 항마다 적분한다.
  beta-values: 베타 함수의 값을 각각 구한다.
  whole-density: 밀도는 커널을 그 적분값으로 나눈 것이다.
  evidence-integral: 증거는 데이터의 확률(또는 밀도)이다. 상수까지 모두 포함한 가능도와 사전밀도의 곱을 모수에 대해 적분한다.
  normal-evidence: 증거는 관측하기 전의 예측분포에서 데이터가 갖는 밀도이다. 관측값은 정규분포를 따르는 모수에 독립인 정규 오차를 더한 것이므로 분산이 더해져, 그 분포는 {law}이다.
  evidence-constants: 증거는 데이터의 확률(또는 밀도), 곧 가능도와 사전밀도의 곱을 적분한 값이다. 이번에는 상수배도 빠뜨리면 안 된다. 가능도의 상수배는 {constant}이고, 사전분포의 커널은 그 적분값 {area:으로} 나누어야 한다.
  family-mean: "{rule}의 평균은 {formula}이므로, {law}에서는 다음과 같다."
  family-var: "{rule}의 분산은 {formula}이므로, {law}에서는 다음과 같다."
  family-mode: 최빈값은 밀도가 가장 높은 곳이고, 사후분포의 최빈값이 MAP 추정값이다. {rule}의 최빈값은 {formula}이므로, {law}에서는 다음과 같다.
  mode-at-an-end: "{law}의 밀도는 범위 안쪽에 봉우리가 없고 한쪽 끝에서 가장 높다."
  sd: 표준편차(SD)는 분산의 제곱근이다.
  linear-mean: 합의 평균은 평균의 합이고, 상수배는 밖으로 나온다.
  independent-product: 모수들이 서로 독립이므로 곱의 평균은 평균의 곱이다.
  mean-of-square: 제곱의 평균은 분산에 평균의 제곱을 더한 것이다.
  normal-exponent: 완전제곱꼴로 고쳐 적분하면 {rule}에서 {formula}임을 알 수 있다. 그러므로 {law}에서는 다음과 같다.
  mean-as-integral: "{formula}의 평균은 여기에 밀도를 곱하여 적분한 값이다. 밀도는 커널을 그 적분값으로 나눈 것이다."
  mean-in-general: 평균은 각 값을 그 확률이나 밀도로 가중하여 평균한 것이다.
  mean-numeric: 평균은 각 값을 그 확률이나 밀도로 가중하여 평균한 것이다. 여기서는 간단한 식이 없으므로 수치적으로 계산한다.
  scaled-variance: 상수를 더해도 분산은 그대로이고, 상수배는 제곱되어 밖으로 나온다.
  independent-variances: 모수들이 서로 독립이므로 합이든 차든 분산은 더해진다. 상수배는 제곱되어 밖으로 나온다.
  linear-variance: 합의 분산은 분산의 합에 공분산의 두 배를 더한 것이다. 상수배는 분산에서는 제곱되어 나오고, 공분산에서는 양쪽에서 한 번씩 나온다.
  variance-by-squares: 분산은 제곱의 평균에서 평균의 제곱을 뺀 것이다.
  cov: 공분산은 곱의 평균에서 평균의 곱을 뺀 것이다.
  cov-from-matrix: 공분산은 공분산 행렬의 비대각 성분이다.
  arithmetic: 이 값들을 구하려는 식에 넣는다.
  new-observation: 모수를 안다면 새 관측값의 분포는 다음과 같다.
  mean-given-causes: 모수를 안다면 그 평균은 다음과 같다.
  variance-given-causes: 모수를 안다면 그 분산은 다음과 같다.
  total-expectation: 실제로는 모수를 모르므로 이를 모수의 분포로 평균한다. 이것이 전체 기댓값의 법칙이다.
  total-variance: 전체 분산의 법칙에 따라 두 부분을 더한다. 하나는 관측 자체의 분산을 평균한 것이고, 다른 하나는 모수를 몰라서 생기는 평균의 분산이다.
  chance-given-causes: 모수를 안다면 구하는 확률은 다음과 같다.
  no-unknown-in-it: 이때의 확률은 미지의 모수와 무관하므로 데이터에 따라 달라지지 않는다.
  average-chance: 실제로는 모수를 모르므로, 구하는 확률은 이를 모수의 분포로 평균한 값이다.
  succession: 사전분포가 균등할 때 이것이 라플라스의 계승 규칙이다. {n}번 가운데 {s}번 성공하였다면 다음에 성공할 확률은 {formula}이다.
  predict: 실제로는 모수를 모르므로 이 분포를 모수의 분포로 평균한다. 그 결과가 예측분포이다.
  take-out-constants: 두 식을 넣어 지수를 더하고, {unknown:이} 없는 인수는 적분 밖으로 꺼낸다.
  regroup: 감마 함수들은 이항계수 하나로 묶이고, 거듭제곱은 다음과 같이 고쳐 쓸 수 있다.
  name-predictive: 이는 {rule}의 식 {density}의 꼴로 고쳐 쓸 수 있다.
  one-trial: 이 확률로 1이고, 그렇지 않으면 0이다.
  normal-again: 정규분포를 따르는 평균에 독립인 정규 오차를 더하면 다시 정규분포이므로, 평균과 분산만 구하면 된다.
  linear-normal: 정규분포를 따르는 모수들의 일차식은 다시 정규분포를 따르므로, 평균과 분산만 구하면 된다.
  component: 한 비율과 나머지 전체로 나누어 보면 베타 분포가 된다. 첫째 모수는 이 비율의 모수이고, 둘째 모수는 나머지 모수들의 합이다.
  new-variable: 새 변수에 이름을 붙이고 원래 변수에 대해 푼다.
  stretch: 변수를 바꾸면 축이 늘거나 줄어든다. 그 정도는 야코비안, 곧 원래 변수를 새 변수로 미분한 값이 알려 준다.
  change-of-variable: 새 밀도는 대응하는 점에서의 원래 밀도에 야코비안의 절댓값을 곱한 것이다.
  simplify: 정리하면 다음과 같다.
  formula-law: 이는 알려진 분포의 꼴이다.
  density-of-family: "{law}의 밀도를 상수까지 포함하여 쓴다."
  density-normalised: 적분이 1이 되도록 커널을 그 적분값으로 나눈다.
  conditional-chance: 조건부 확률은 두 사건이 함께 일어날 확률을 조건의 확률로 나눈 것이다.
  mass: "{rule}에서 값이 {name}일 확률은 {mass}이므로, {law}에서는 다음과 같다."
  add-masses: "{rule}에서 값이 {name}일 확률은 {mass}이다. {law}에 대해 사건에 속하는 값의 확률을 모두 더한다."
  mass-of-the-opposite: "{rule}에서 값이 {name}일 확률은 {mass}이다. {law}에서는 여사건에 속하는 값이 더 적으므로 1에서 그 확률을 뺀다."
  standardise: 분포는 {law}이다. 평균을 빼고 표준편차로 나누어 표준화한 뒤, 표준정규분포의 왼쪽 넓이 {function:을} 표에서 찾는다.
  about-a-formula: 이 사건은 {formula}의 값만으로 정해지므로 그 분포를 쓴다.
  as-a-range: 이 사건은 {unknown:이} {low:과} {high} 사이에 있다는 것과 같다.
  standardise-t: 분포는 {law}이다. 위치를 빼고 척도로 나눈 뒤, 자유도가 같은 t 분포의 왼쪽 넓이 {function:을} 찾는다.
  area-exactly: 구하는 확률은 그 범위에서 {law}의 밀도 아래의 넓이이다. 직접 적분하거나 통계 소프트웨어의 누적분포함수로 구한다.
  area-by-software: 구하는 확률은 그 범위에서 {law}의 밀도 아래의 넓이이다. 표나 통계 소프트웨어의 누적분포함수로 구한다.
  chance-as-sum: 사건이 성립하는 값들의 확률을 모두 더한다.
  chance-as-area: 구하는 확률은 사건이 성립하는 범위에서 밀도 아래의 넓이이다. 직접 적분하거나 소프트웨어로 구한다.
  chance-as-volume: 구하는 확률은 사건이 성립하는 영역에서 결합밀도를 적분한 값이다. 소프트웨어로 수치 적분하거나, 모수를 여러 번 뽑아 사건이 성립하는 비율을 센다.
  normal-approximation: 소프트웨어 없이 근삿값을 구하려면 {formula:을} 앞에서 구한 평균 {mean}, 표준편차 {sd}의 정규분포로 본다.
  odds: 오즈는 사건의 확률을 여사건의 확률로 나눈 값이다.
  odds-by-factor: 사후 오즈는 사전 오즈에 베이즈 인자를 곱한 것이다.
  before-the-data: 이번에는 사후분포 대신 사전분포로, 데이터를 보기 전의 값을 구한다.
  bayes-factor: 베이즈 인자 BF는 데이터가 오즈를 몇 배로 바꾸는지를 나타낸다. 곧 사후 오즈를 사전 오즈로 나눈 값이다.
  ratio-of-likelihoods: 베이즈 인자 BF는 데이터가 오즈를 몇 배로 바꾸는지를 나타낸다. 가설이 둘이면 이는 두 가능도의 비이다.
  symmetric: "{law:은} 대칭이므로 중앙값은 그 중심이다."
  normal-point: 표준정규분포에서 왼쪽 넓이가 {share}인 값을 표에서 찾는다.
  t-point: 자유도가 {df}인 t 분포에서 왼쪽 넓이가 {share}인 값을 표에서 찾는다.
  unstandardise: "{law}에서는 이 값에 표준편차(t 분포는 척도)를 곱하고 중심을 더한다."
  quantile-equation: 왼쪽의 확률이 {share}인 값 {letter:을} 찾는다.
  solve-for-quantile: "{letter}에 대해 푼다."
  quantile-by-software: 왼쪽의 확률이 {share}인 값을 표나 통계 소프트웨어의 분위수 함수로 구한다.
  quantile-of-a-count: 가장 작은 값부터 확률을 더해 가다가 합이 {share} 이상이 되는 첫 값을 찾는다.
  equal-tails: 구간 안의 확률이 {level}이므로 양쪽 꼬리에는 {tail}씩 남는다.
  symmetric-hpd: 밀도가 대칭이고 봉우리가 하나이므로, 확률이 {level}인 가장 짧은 구간은 양쪽 꼬리에 {tail}씩 남긴다.
  normal-interval: 그러므로 {law}의 구간은 평균에서 양쪽으로 표준편차의 {point}배까지이다. 표준편차는 분산의 제곱근이다.
  t-interval: 그러므로 {law}의 구간은 위치에서 양쪽으로 척도의 {point}배까지이다.
  interval-by-software: 구간 안의 확률이 {level}이므로 양쪽 꼬리에는 {tail}씩 남는다. 그러므로 양 끝은 {tail} 분위수와 {upper} 분위수이고, 표나 통계 소프트웨어로 구한다.
  hpd: 최고 밀도 구간은 확률이 {level}인 구간 가운데 가장 짧은 것이다. 범위의 끝에 닿지 않는 한 양 끝에서 밀도가 같고, 수치적으로 찾는다.
  log-posterior: 최빈값은 밀도가 가장 높은 곳이고, 사후분포의 최빈값이 MAP 추정값이다. 로그를 취해도 가장 높은 곳은 그대로이고, 미분하기는 쉬워진다.
  log-of-likelihood: 최대가능도(최대우도) 추정값 MLE는 가능도가 가장 큰 곳이므로 사전분포는 쓰지 않는다. 로그를 취해도 가장 큰 곳은 그대로이고, 미분하기는 쉬워진다.
  level-at-the-peak: 봉우리에서는 도함수가 0이다.
  clear-fractions: 양변에 분모를 곱하여 정리한다.
  solve-for-peak: 이를 푼다.
  solve-numerically: 이를 수치적으로 푼다.
  differentiate-once: 미분한다.
  highest-at-an-end: 도함수를 보면 범위 안쪽에는 봉우리가 없다. 곡선이 한쪽 끝을 향해 계속 올라가므로 그 끝에서 가장 높다.
  one-side: "{side}이면 {size}이다. 이쪽에 봉우리가 있다면 도함수가 0이어야 한다."
  on-its-side: 이 값은 조건 {side}에 맞으므로 봉우리이다.
  not-on-its-side: 이 값은 조건 {side}에 맞지 않으므로 이쪽에는 봉우리가 없다.
  at-the-corner: 곡선이 양쪽에서 꺾인 점을 향해 올라가므로 그 점이 가장 높다.
  highest: 따라서 가장 높은 곳은 다음과 같다.
  mode-in-general: 최빈값은 밀도가 가장 높은 곳이다.
  mle-in-general: 최대가능도(최대우도) 추정값 MLE는 가능도가 가장 큰 곳이다. 사전분포는 쓰지 않는다.
  mle-of-a-formula: 식의 최대가능도 추정값은 그 식에 추정값을 넣은 것이다.
  # Several unknowns
  joint-prior: "{name}의 사전분포는 {law}이다. 그 밀도에서 미지수가 들어 있는 인수는 모두 남긴다."
  joint-flat: 사전분포는 {name}에 대해 평평하다. 곧 어느 값에서나 밀도가 같다.
  joint-reference: 사전밀도는 미지수마다 하나씩인 인수의 곱이다. {name}의 인수는 흔히 쓰는 준거 사전분포이다.
  joint-likelihood: 가능도를 구한다. 미지수가 주어지면 {name}의 분포는 {law}이다. 관측값을 넣고, 미지수가 들어 있는 인수는 모두 남긴다.
  joint-sample: 가능도를 구한다. {unknown:이} 주어지면 {size}개의 관측값은 서로 독립이고 {name}의 분포는 {law}이다. 그러므로 밀도를 모두 곱하고, 이때 지수는 더해진다.
  joint-split: 각 제곱 안에서 표본평균 {centre:을} 뺐다가 다시 더하고 전개한다. {centre}에서 잰 편차의 합이 0이므로 교차항은 사라지고 다음이 남는다.
  joint-multiply-out: 제곱을 전개하고, 각 항을 표본 전체에 대해 더한다.
  joint-data: 데이터에서 다음을 얻는다.
  joint-sample-variance: 표본분산, 곧 표준편차의 제곱은 {variance}이다. 이는 편차의 제곱합을 표본 크기보다 1 작은 수로 나눈 것이므로, 제곱합은 다음과 같다.
  joint-put-in: 따라서 가능도는 다음과 같다.
  joint-bayes: 베이즈 정리에 따라 결합 사후밀도는 가능도와 사전밀도들의 곱에 비례한다.
  joint-range: 다음 범위 밖에서는 0이다.
  joint-of-priors: 데이터가 없으므로 결합밀도는 사전밀도들의 곱이다.
  joint-in-general: 베이즈 정리에 따라 결합 사후밀도는 가능도와 사전밀도들의 곱에 비례한다. 한 미지수의 사후분포는 나머지를 적분하여 없애면 얻는다.
  joint-one-exponent: 지수함수의 곱에서는 지수끼리 더한다. 각 제곱을 그 분산으로 나누어 더한 것을 {q:이라} 하자.
  joint-powers: "{spread}의 지수끼리 더하고, 제곱 항은 모두 하나의 합 {q:으로} 모은다."
  joint-expand: 제곱을 각각 전개한다.
  joint-collect: 동류항끼리 모은다.
  joint-square-rule: 이제 완전제곱꼴로 고친다. 공식은 다음과 같다.
  joint-square: 여기서는 {a}, {b}, {c}이므로 다음과 같다.
  joint-matrices: 이를 행렬로 나타내면 {form}이다. 여기서 T는 열벡터를 행벡터로 바꾸는 전치이다. 행렬 {a}의 대각 성분은 각 제곱 항의 계수이고, 나머지 성분은 두 미지수의 곱의 계수의 절반이다. 벡터 {b}의 성분은 일차항의 계수의 절반에서 부호를 바꾼 것이다.
  joint-matrix-rule: 완전제곱꼴로 고친다. 행렬로 쓰면 그 중심은 {centre}이고, 남는 항에는 미지수가 없다.
  joint-invert-diagonal: 대각행렬의 역행렬은 대각 성분마다 역수를 취한 것이다.
  joint-invert-pair: 2×2 행렬의 역행렬은 대각 성분을 서로 바꾸고 나머지 두 성분의 부호를 바꾼 뒤, 행렬식으로 나눈 것이다.
  joint-invert-blocks: 0인 성분 덕분에 행렬이 블록으로 나뉘므로, 블록마다 따로 역행렬을 구하면 된다.
  joint-blocks-together: 성분이 하나인 블록은 역수를 취하면 된다. 각 블록을 제자리에 놓는다.
  joint-invert: 소거법이나 소프트웨어로 역행렬을 구한다.
  joint-centre: 역행렬의 각 행을 벡터에 곱하여 중심을 구한다.
  joint-least: 남는 항은 {q}의 최솟값이다.
  joint-is-normal: 따라서 사후밀도는 결합 정규분포의 커널 {kernel}에 비례한다. 평균은 {mean}, 정밀도 행렬은 {precision}, 공분산 행렬은 {covariance}이다.
  joint-component: 결합 정규분포에서는 {name}의 주변분포도 정규분포이다. 평균 벡터와 공분산 행렬의 대각선에서 해당하는 성분을 읽는다.
  joint-some: 결합 정규분포의 일부 성분도 결합 정규분포를 따른다. {names}에 해당하는 평균과, 공분산 행렬의 해당하는 행과 열만 남기면 된다.
  joint-marginal: "{kept}만의 사후분포, 곧 주변 사후분포는 결합 사후밀도를 {others}에 대해 적분하여 얻는다. 적분 안에는 완전제곱 부분만 남는다."
  joint-normal-area: 적분 안은 분산이 {variance}인 정규분포의 커널이다. 밀도의 적분은 1이므로, 커널의 적분은 밀도의 분모에 있는 상수와 같다.
  joint-normal-volume: 적분 안은 공분산 행렬이 {covariance}인 결합 정규분포의 커널이다. 그 적분은 밀도의 분모에 있는 상수와 같고, {count}개의 미지수 각각에서 인수 {root:이} 하나씩 나온다.
  joint-put-back: 이를 적분 자리에 넣고 상수배는 생략한다.
  joint-so: 따라서 주변분포는 다음과 같다.
  joint-given-spread: "{spread:을} 안다면 {name:이} 들어 있는 인수는 정규분포의 커널 {kernel}뿐이다."
  joint-component-given-spread: "{spread:을} 안다면 변하는 인수는 {kernel}뿐이다. 이는 평균이 {mean}, 공분산 행렬이 {covariance}인 결합 정규분포이므로, {name}에 해당하는 평균과 대각 성분을 읽는다."
  joint-constants: 증거는 가능도와 사전밀도들의 곱을 적분한 것이고, 이번에는 상수도 필요하다. 위에서 생략한 상수들의 곱은 다음과 같다.
  joint-evidence: 완전제곱 부분은 정규분포의 커널이므로 적분하면 {volume}이다. 남는 항은 최솟값 {least}이고, 이는 그대로 인수로 남는다.
  joint-evidence-so-far: 먼저 완전제곱 부분을 적분한다. 이는 정규분포의 커널이므로, {volume}에 미지수마다 분산의 제곱근을 한 번씩 곱한 값이 된다. 남는 항은 최솟값 {least}이다. 그러면 {spread}에 대한 적분이 남는다.
  joint-covariance: "{spread:이} 주어지면 공분산 행렬은 {covariance}이고, 평균은 {spread:과} 무관하다. 그러므로 비대각 성분을 사후분포로 평균하면 된다."
  joint-apart: 나머지 미지수는 별도의 인수에만 들어 있어 적분하면 상수가 된다. 그러면 다음이 남는다.
  joint-integrate-out: "{name:을} 없애려면 결합밀도를 {name}에 대해 적분한다. {name:이} 없는 인수는 적분 밖으로 나온다."
  joint-gather-squares: "{name:이} 있는 항을 모은다. {name:이} 없는 항은 역시 적분 밖으로 나온다."
  joint-gather-powers: 지수끼리 더한다.
  joint-kernel-of: 적분 안은 {rule}의 커널 {kernel}이고, 모수는 다음과 같다.
  joint-grid: 이는 알려진 분포족의 커널이 아니고, 적분도 간단한 식으로 구할 수 없다. 그러므로 이후의 값은 수치 계산의 결과이다. 컴퓨터로 {name}의 여러 값에서 이 식을 계산하고, 적분 대신 그 값들을 더한다.
  joint-where: 여기서 계수는 다음과 같다.
  joint-normal-rule: 공식 {square:으로} 완전제곱꼴로 고치면 분산이 {variance}인 정규분포의 커널이 남고, 그 적분은 이미 알고 있다.
  joint-by-calculus: "{name:을} 없애려면 결합밀도를 {name}에 대해 적분한다."
  joint-gather: 항을 모아 정리한다.
  joint-sum: 이는 알려진 분포족의 식이 아니다. 컴퓨터로 {name}의 각 값에서 이 식을 계산하고 그 합으로 나눈다.
  joint-numeric: "{others:은} 표준적인 적분 공식으로 없앨 수 없다. 그러므로 이후의 값은 수치 계산의 결과이다. 컴퓨터로 촘촘한 격자에서 결합밀도를 계산하고, 적분 대신 그 값들을 더한다."
  t-plan: 나머지는 모두 {spread}에 달려 있으므로 먼저 그 사후분포를 구한다. 나중에 이 분포로 평균할 것이다.
  t-new-mean: 우선 {spread:을} 안다고 하자. 그러면 {name:은} {formula}에 평균이 0인 독립 정규 오차를 더한 것이므로 정규분포를 따르고, 평균은 다음과 같다.
  t-linear-mean: 우선 {spread:을} 안다고 하자. 정규분포를 따르는 미지수의 일차식은 정규분포를 따르고, 그 평균은 각 평균을 식에 넣은 값이다.
  t-new-variance: 분산은 두 부분의 합이다. 하나는 평균에 대한 불확실성이고, 다른 하나는 관측값 하나의 오차이다.
  t-linear-variance: 합의 분산은 각 분산의 합에 공분산의 두 배를 더한 것이다. 계수는 분산 밖으로 제곱이 되어 나온다.
  t-average: 그러나 {spread:을} 모르므로, {name}의 이 정규밀도를 {spread}의 사후분포로 평균한다.
  t-gather: 지수끼리 더한다.
  t-area: "{shape}, {rate:으로} 놓고 커널의 적분 공식을 쓴다."
  t-divide: 괄호 안을 {rate:으로} 나눈다. 그래도 상수배만 달라진다.
  t-degrees: 자유도가 {df}, 위치가 {location}, 척도가 {scale}인 t 분포의 커널은 {kernel}이다. 지수를 비교하면 자유도를 얻는다.
  t-scale: 괄호 안의 분모를 비교하면 척도를 얻는다.
  t-law: 위치는 제곱 항의 중심인 {location}이다. 자유도, 위치, 척도의 순서로 쓰면 다음과 같다.
  case-plan: 각 경우를 별개의 문제로 풀어 그 증거, 곧 그 경우에 이 데이터가 나올 확률을 구한다. 그런 다음 베이즈 정리로 각 경우의 가중치를 정한다. 사전확률은 다음과 같다.
  case-mean: 어느 경우에나 {name}의 정보는 모두 표본평균에 담긴다. 표본평균은 관측값 하나의 분산을 {size:으로} 나눈 분산을 갖는 정규분포를 따르므로, 이를 데이터로 쓴다.
  case-total: 어느 경우에나 {name}의 정보는 모두 그 합에 담긴다. 합은 평균이 관측값 하나의 {size}배인 포아송 분포를 따르므로, 이를 데이터로 쓴다.
  case-start: ‘{case}’의 경우를 보자.
  case-no-unknown: 여기에는 미지수가 없으므로, 증거는 데이터의 확률(또는 밀도) 그 자체이다.
  case-product: 이 데이터들은 미지수를 공유하지 않으므로 증거끼리 곱한다.
  case-weigh: 이제 가중치를 구한다. 경우마다 사전확률과 증거를 곱한다.
  case-total-evidence: 전체 확률의 법칙에 따라, 그 합이 모든 경우를 아우른 증거이다.
  case-normalise: 베이즈 정리에 따라, 각각을 이 합으로 나누면 사후확률이다.
  case-ratio: 베이즈 인자는 두 경우에서 이 데이터가 나올 확률을 비교한다. 곧 두 증거의 비이며, 두 경우의 사전확률과는 무관하다.
  case-in-general: 베이즈 정리에 따라 각 경우의 사후확률은 사전확률과 증거의 곱에 비례한다. 증거는 가능도와 사전밀도의 곱을 적분한 값이다. 컴퓨터로 이를 계산하고 그 합으로 나눈다.
  case-mixture: 전체 확률의 법칙에 따라 {name}의 분포는 혼합분포이다. 곧 각 경우의 분포에 그 경우의 확률을 곱하여 더한 것이다.
  case-put-in: 위에서 구한 확률과 분포를 넣는다.
  case-mixture-in-words: "{name}의 분포는 혼합분포이다. 곧 각 경우의 분포에 그 경우의 확률을 곱하여 더한 것이다."
  # Proofs
  proof-premises: 주어진 것은 다음과 같다.
  proof-first: 먼저 다음이 성립한다.
  proof-next: 또 다음이 성립한다.
  proof-result: 따라서 다음을 얻는다.
  proof-setup: 베이즈 정리에 따라 사후밀도는 가능도와 사전밀도의 곱에 비례한다.
  proof-joint: 베이즈 정리에 따라 결합 사후밀도는 가능도와 사전밀도들의 곱에 비례한다.
  proof-support: 관측값이 나올 수 없게 되는 모수값에서는 가능도가 0이므로, 다음 범위만 남는다.
  proof-collect: 모수가 있는 항을 모으고 상수배는 생략한다.
  proof-square: 완전제곱꼴로 고친다.
  proof-name: 이는 다음 분포의 커널이다.
  proof-compare: 이를 {rule}의 식 {formula:과} 맞추어 모수를 읽는다.
  proof-joint-normal: 지수가 이차식이므로 결합 정규분포이다. 이차항의 계수에서 정밀도 행렬을 읽고, 그 역행렬이 공분산 행렬이다.
  proof-marginalise: 나머지 미지수를 적분하여 없앤다.
  proof-integrate: 상수배를 생략하면 다음이 남는다.
  proof-components: 각 경우의 사후분포는 다음과 같다.
  proof-total-probability: 전체 확률의 법칙에 따라, 각 경우에 그 확률을 곱하여 더한다.
  proof-mixture: 따라서 이 가중치를 갖는 혼합분포이다.
  proof-weigh: 가설마다 사전확률과 가능도를 곱한다.
  proof-before: 데이터가 없으므로 각 가설의 확률은 사전확률 그대로이다.
  proof-evidence: 전체 확률의 법칙에 따라 그 합은 데이터의 확률, 곧 증거이다.
  proof-normalise: 베이즈 정리에 따라 사후확률은 가능도와 사전확률의 곱을 증거로 나눈 것이다.
  proof-likelihoods: 가설이 참일 때 데이터가 나올 확률을 구한다. 미지수가 남아 있으면 그 사전분포로 평균한다.
  proof-likelihood-of-the-other: 다른 가설에 대해서도 똑같이 구한다.
  proof-likelihood-ratio: 베이즈 인자는 이 둘의 비이다.
  proof-beforehand: 데이터를 보기 전의 확률은 다음과 같다.
  proof-odds: 사건의 오즈는 그 확률을 여사건의 확률로 나눈 것이다.
  proof-bayes-factor: 베이즈 인자는 사후 오즈를 사전 오즈로 나눈 것이다.
  proof-conditional: 조건부 확률은 두 사건이 함께 일어날 확률을 조건의 확률로 나눈 것이다.
  proof-prior: 상수까지 포함하여 사전밀도를 쓴다.
  proof-likelihood: 가능도, 곧 모수가 주어졌을 때 데이터의 확률(또는 밀도)을 쓴다.
  proof-sample: 가능도를 쓴다. 모수가 주어지면 관측값은 서로 독립이므로 각각의 식을 곱한다.
  proof-new: 모수를 안다면 새 관측값의 식은 다음과 같다.
  proof-density: 상수까지 포함하여 {law}의 밀도를 쓴다.
  proof-normaliser: 전체 확률의 법칙에 따라, 증거는 가능도와 사전밀도의 곱을 모수에 대해 적분한 것이다.
  proof-predict: 모수를 모르므로 그 분포로 평균한다. 이것이 전체 확률의 법칙이다.
  proof-given-one: 평균을 적분하여 없애면, 남은 미지수가 주어졌을 때 새 관측값의 분포는 다음과 같다.
  proof-put-in: 각각의 식을 대입한다.
  proof-known-integral: 지수끼리 더하고, 상수배는 적분 밖으로 꺼낸다.
  proof-known-square: 완전제곱꼴로 고치고 상수배는 적분 밖으로 꺼낸다. 남은 것은 정규분포의 커널이고, 그 적분은 분산에 2π를 곱한 값의 제곱근이다.
  proof-area-of: 여기서는 {law}의 커널이다.
  proof-area-of-kernel: 커널의 적분 자리에 그 정규화 상수를 넣는다.
  proof-one-quadratic: 지수끼리 더하고 제곱을 전개하여 {name}에 대해 정리한다.
  proof-put-back: 계수를 대입한다.
  proof-multiply-out: 식을 전개한다.
  proof-antiderivative: 미분하면 피적분함수가 되는 함수, 곧 부정적분을 구한다.
  proof-between-the-ends: 정적분은 위끝에서의 값에서 아래끝에서의 값을 뺀 것이다.
  proof-area: 구하는 확률은 사건이 성립하는 범위에서 밀도를 적분한 값(또는 확률을 더한 값)이다.
  proof-share-below: 구하는 값보다 작을 확률이 다음과 같아야 한다.
  proof-mean: 그 분포의 평균 공식을 쓴다.
  proof-var: 그 분포의 분산 공식을 쓴다.
  proof-mean-as-average: 정의에 따라 평균은 각 값에 그 확률(또는 밀도)을 곱하여 더한(적분한) 것이다.
  proof-second-moment: 같은 방법으로 제곱의 평균을 구한다.
  proof-by-squares: 분산은 제곱의 평균에서 평균의 제곱을 뺀 것이다.
  proof-sd: 표준편차는 분산의 제곱근이다.
  proof-each-part: 각 미지수의 분포에서 다음을 얻는다.
  proof-each-case: 어느 경우인지 안다면 다음과 같다.
  proof-linear-mean: 합의 평균은 평균의 합이고, 상수배는 밖으로 나온다.
  proof-linear-var: 합의 분산은 각 분산의 합에, 독립이 아닌 두 항마다 공분산의 두 배를 더한 것이다. 계수는 분산 밖으로 제곱이 되어 나온다.
  proof-covariance: 공분산은 곱의 평균에서 평균의 곱을 뺀 것이다.
  proof-given-parents: 모수를 안다면 평균은 관측값의 분포에서 바로 나온다.
  proof-spread-given-parents: 모수를 안다면 분산은 다음과 같다.
  proof-iterated-mean: 전체 기댓값의 법칙에 따라, 모수를 안다고 보고 구한 평균을 다시 모수의 분포로 평균한다.
  proof-iterated-variance: 전체 분산의 법칙에 따라 두 부분을 더한다. 하나는 관측값 자체의 분산의 평균이고, 다른 하나는 관측값의 평균의 분산이다.
  proof-put-in-moments: 위에서 구한 값을 대입한다.
  proof-from-the-posterior: 이 값들은 모수의 분포에서 얻는다.
  proof-still-normal: 정규분포를 따르는 평균에 독립인 정규 오차를 더하면 다시 정규분포이므로, 평균과 분산으로 분포가 정해진다.
  proof-combination: 결합 정규분포를 따르는 미지수의 일차식은 다시 정규분포이므로, 평균과 분산으로 분포가 정해진다.
  proof-log: 함수가 최대인 곳은 그 로그가 최대인 곳과 같고, 로그가 미분하기 더 쉽다. 로그를 취하면 곱은 합이 되고 지수는 앞으로 내려온다.
  proof-derivative: 봉우리에서는 도함수가 0이다. 항마다 미분한다.
  proof-clear-fractions: 양변에 {bottom:을} 곱한다.
  proof-gather: 전개한 뒤 {name:이} 있는 항을 한쪽으로 모은다.
  proof-solve: 이를 푼다.
  proof-maximum: 이 점에서 이계도함수가 음수이므로 최대점이다.
  proof-mode: 그 도함수를 0으로 놓으면 최빈값을 얻는다.
  proof-mle: 그 도함수를 0으로 놓으면 최대가능도 추정값을 얻는다.
  proof-one-density: 피셔 정보량은 가능도에서 구한다. 관측값 하나의 분포는 {law}이다.
  proof-own-density: 피셔 정보량은 가능도에서 구한다. 관측값 하나의 밀도는 다음과 같다.
  proof-log-likelihood: 로그를 취하면 곱은 합이 되고 지수는 앞으로 내려온다. 모수가 없는 항은 상수이다.
  proof-differentiate: 모수에 대해 미분한다.
  proof-differentiate-again: 한 번 더 미분한다.
  proof-mean-of-data: 이를 데이터에 대해 평균할 것이다. 데이터의 분포에서 다음을 얻는다.
  proof-information: 피셔 정보량은 이계도함수의 평균에 음의 부호를 붙인 것이다. 독립인 관측값들의 정보량은 더해진다.
  proof-jeffreys: 제프리스 사전밀도는 피셔 정보량의 제곱근에 비례한다. 제곱근을 취하면 지수가 절반이 되고, 상수배는 생략한다.
  proof-let: 새 변수에 이름을 붙인다.
  proof-invert: 원래 변수에 대해 푼다.
  proof-jacobian: 변수를 바꾸면 축이 늘어나거나 줄어든다. 그 정도가 야코비안, 곧 원래 변수의 도함수이다.
  proof-substitute: 새 밀도는 대응하는 점에서의 원래 밀도에 야코비안의 절댓값을 곱한 것이다.
  proof-substitute-both: 원래 변수의 두 값이 새 변수의 같은 값에 대응한다. 두 점에서의 원래 밀도를 더하고 야코비안의 절댓값을 곱한다.
  proof-simplify: 인수를 모아 정리한다.
  proof-combine: 이를 구하는 식에 대입한다.
  proof-rearrange: 인수를 모아 문제에서 요구한 꼴로 정리한다.
  proof-split: 이를 문제에서 요구한 식의 각 항으로 나눈다.
  proof-rewrite-terms: 각 항을 문제의 꼴로 고쳐 쓴다. 분자와 분모에 같은 수를 곱해도 값은 그대로이다.
  proof-inner-integral: 다른 미지수는 상수로 보고 안쪽 적분부터 구한다.
  proof-outer-integral: 이를 바깥쪽 적분에 대입한다.
  proof-as-asked: 모수를 고쳐 쓰면 보이려던 꼴이 된다.

statuses:
  correct: 정답입니다.
  blank: 답을 쓰지 않았습니다.
  review: 담당자가 직접 채점합니다.

badges: {correct: 정답, partial: 부분 점수, incorrect: 오답, blank: 무응답, review: 검토 대기, void: 채점 제외}
lines: {valid: 맞음, wrong: 틀림, follows: 앞의 실수를 따름, slip: 표기 실수, prose: 설명, unread: 확인 못 함}

milestones:
  setup: 가능도와 사전분포 쓰기
  collect: 항의 전개와 정리
  square: 완전제곱꼴
  name: 사후분포 밝히기
  log: 로그 사후밀도
  derivative: 도함수
  solve: 최대점 구하기
  rule: 모형에서 결과로 이어지는 식
  working: 세운 식의 계산
  result: 닫힌 형태의 결과
  value: 보통의 형태로 쓴 값
  form: 요구된 형태로 쓴 값
  jacobian: 야코비안
  density: 새 밀도
  log-likelihood: 로그 가능도
  differentiate: 로그 가능도의 도함수
  information: 피셔 정보량
  prior: 사전분포

proof:
  line: "{line}번째 줄: {text}"
  more: 이 밖에도 {count}개 줄에 오류가 있습니다.
  step: 풀이의 {step}번째 식
  missing: "인정되지 않은 단계: {stages}."
  complete: 모든 단계가 옳고 증명이 완결되었습니다.
  complete-with-asides: 증명이 완결되었습니다. 곁들인 설명 가운데 확인하지 못한 것이 있으나 감점하지 않았습니다.

reasons:
  ignored-prior: 데이터만 사용한 값입니다. 주어진 사전분포를 가능도와 결합하세요.
  ignored-data: 사전분포만으로 얻는 값입니다. 먼저 데이터로 갱신하세요.
  swapped-counts: 성공과 실패가 서로 바뀌었습니다. 각 횟수를 어느 모수에 더하는지 확인하세요.
  n-for-failures: 실패 횟수 자리에 전체 시행 횟수를 썼습니다. 실패 횟수를 먼저 구하세요.
  exponent-for-parameter: 커널의 지수를 그대로 모수로 읽었습니다. 커널을 그 분포의 밀도와 비교해 보세요.
  mean-for-mode: 사후 평균을 구했습니다. 최빈값(MAP)은 밀도가 가장 높은 곳입니다.
  mode-for-mean: 사후 최빈값을 사용했습니다. 봉우리 하나가 아니라 사후분포 전체로 평균하세요.
  sd-for-variance: 표준편차와 분산을 혼동했습니다. 각 수가 어느 쪽인지 확인하세요.
  precision-for-variance: 정밀도와 분산을 혼동했습니다. 각 수가 어느 쪽인지 확인하세요.
  rate-for-scale: 비율 모수와 척도 모수를 혼동했습니다. 문제지에 적힌 표기를 확인하세요.
  one-observation: 표본 전체를 관측 하나처럼 다루었습니다. 갱신할 때 표본 크기를 반영하세요.
  inverse-probability: 가설이 참일 때 데이터가 나올 확률입니다. 베이즈 정리로 조건의 방향을 바꾸세요.
  not-normalised: 사전확률과 가능도를 곱하기만 했습니다. 모든 가설에 대한 합으로 나누세요.
  equal-priors: 가설들의 사전확률을 모두 같게 놓았습니다. 각 가설에 사전확률을 곱하세요.
  complement: 여사건의 확률입니다. 어떤 사건을 묻는지 다시 읽어 보세요.
  wrong-tails: 꼬리 확률이 맞지 않습니다. 구간 밖의 확률을 양쪽 꼬리에 나누세요.
  wrong-quantile: 다른 비율에 대한 분위수입니다. 주어진 비율은 그 값보다 아래쪽, 한쪽 꼬리에 모두 놓입니다.
  prior-in-likelihood: 사전분포까지 곱했으므로 사후분포입니다. 가능도는 데이터가 나올 확률만으로 만듭니다.
  parameter-not-updated: 모수 하나가 사전분포의 값 그대로입니다. 데이터는 두 모수를 모두 바꾸므로 각각 갱신하세요.
  unknown-not-updated: 미지수 하나를 사전분포 그대로 두었습니다. 데이터는 각 미지수에 대한 정보를 주므로 모두 사후분포를 쓰세요.
  normal-for-t: 정규분포를 사용했습니다. 분산도 모르기 때문에 꼬리가 더 두꺼운 t분포가 됩니다.
  n-for-n-minus-1: n과 n − 1을 혼동했습니다. 표본분산의 분모를 확인하고 자유도를 다시 세어 보세요.
  squared-scale: t분포의 척도를 그 제곱이나 표준편차와 혼동했습니다. 각 수가 어느 쪽인지 확인하세요.
  prior-weights: 가중치가 사전 가중치 그대로입니다. 각 성분에서 데이터가 나올 주변가능도를 곱한 뒤 정규화하세요.
  conditional-for-marginal: 다른 미지수를 추정값에 고정해서 그 불확실성이 빠졌습니다. 고정하지 말고 적분해서 없애세요.
  ignored-condition: 세로줄 뒤의 조건을 빠뜨렸습니다. 조건으로 주어진 것은 아는 것으로 놓으세요.
  variances-subtracted: 분산을 뺐습니다. 차에서도 합과 마찬가지로 불확실성이 커지므로 분산은 더합니다.
  sds-added: 표준편차끼리는 더할 수 없습니다. 분산을 합친 뒤 마지막에 제곱근을 취하세요.
  ignored-covariance: 미지수들을 독립으로 보았지만 사후분포에서는 서로 상관이 있습니다. 공분산을 반영하세요.
  wrong-jacobian: 야코비안이 빠졌거나 뒤집혔습니다. 변수를 바꾸면 축이 늘거나 줄므로, 원래 변수를 새 변수로 미분한 값의 절댓값을 곱하세요.
  plug-in: 미지수 자리에 추정값을 넣어 확실한 값처럼 다루었습니다. 사후분포 전체로 평균하세요.
  parameter-for-prediction: 새 관측의 평균에 대한 값입니다. 관측은 그 평균 주위에서도 변동하므로 그 변동을 더하세요.
  information-for-root: 피셔 정보를 그대로 사용했습니다. 제프리스 사전분포는 그 제곱근에 비례합니다.
  ignored-exposure: 노출량을 모두 1로 놓았습니다. 발생률이 같아도 노출량이 크면 사건이 더 많이 생기므로 발생률에 노출량을 곱하세요.
  censored-as-exact: 경계값을 실제 관측값으로 보았습니다. 범위만 알고 있으므로 가능도는 그 범위에 들 확률입니다.
  censored-dropped: 중도절단된 관측을 버렸습니다. 범위도 정보이므로 그 범위에 들 확률을 곱하세요.
  odds-for-bayes-factor: 사후 오즈와 베이즈 인자를 혼동했습니다. 사후 오즈는 사전 오즈에 베이즈 인자를 곱한 값입니다.
  inverted-ratio: 비가 뒤집혀서 반대쪽에 대한 값이 되었습니다. 묻는 사건을 분자에 놓으세요.
  probability-for-odds: 오즈 자리에 확률을 썼습니다. 오즈는 사건의 확률을 여사건의 확률로 나눈 값입니다.
  percent-missing: 백분율에서 % 기호가 빠진 것 같습니다. 기호를 붙이거나 0과 1 사이의 수로 쓰세요.
  known-mistake: 흔한 실수에서 나오는 값입니다. 갱신 과정을 다시 확인하세요.
  wrong-choice: 정답이 아닌 보기를 골랐습니다.
  wrong-family: 분포족이 다릅니다. 사후분포의 커널을 알고 있는 밀도들과 비교해 보세요.
  wrong-constant: 모양은 맞지만 적분값이 1이 아닙니다. 상수배를 확인하세요.
  too-few-digits: 자릿수가 부족합니다. 정확한 값이나 유효숫자 {digits}자리 이상으로 쓰세요.
  rounded-early: 가깝지만 오차가 큽니다. 계산 중에는 정확한 값을 쓰고 마지막에 한 번만 반올림하세요.
  wrong-value: 값이 맞지 않습니다. 문제지의 수를 보며 각 단계를 다시 확인하세요.
  too-high: 정답보다 큰 값입니다. 문제지의 수를 보며 각 단계를 다시 확인하세요.
  too-low: 정답보다 작은 값입니다. 문제지의 수를 보며 각 단계를 다시 확인하세요.
  not-a-probability: 확률은 0과 1 사이의 값이어야 합니다. 무엇으로 나누었는지 확인하세요.
  negative-spread: 분산과 표준편차는 음수가 될 수 없습니다. 부호를 확인하세요.
  negative-odds: 확률의 비는 음수가 될 수 없습니다. 부호를 확인하세요.
  below-the-range: 이 변수는 {end}보다 작을 수 없으므로 나올 수 없는 답입니다.
  above-the-range: 이 변수는 {end}보다 클 수 없으므로 나올 수 없는 답입니다.
  ends-out-of-order: 구간의 끝값이 맞지 않습니다. 또한 하한은 상한보다 작아야 합니다.
  too-wide: 구간의 중심은 맞지만 폭이 너무 넓습니다. 표준편차와 분위수를 확인하세요.
  too-narrow: 구간의 중심은 맞지만 폭이 너무 좁습니다. 표준편차와 분위수를 확인하세요.
  wrong-centre: 구간의 폭은 거의 맞지만 위치가 다릅니다. 중심을 확인하세요.
  wrong-ends: 구간의 끝값이 맞지 않습니다. 먼저 분포를, 다음으로 양쪽 꼬리의 확률을 확인하세요.
  wrong-length: 값 {count}개를 나열해야 합니다.
  wrong-pieces: "틀린 부분: {pieces}. 문제지의 수로 다시 계산해 보세요."
  wrong-pieces-only: "틀린 부분: {pieces}. 나머지는 맞습니다."
  not-positive: "{pieces} 값은 양수여야 하므로, 이 답은 분포가 될 수 없습니다."
  wrong-parameters: 분포족은 맞지만 모수가 맞지 않습니다. 갱신 과정을 다시 확인하세요.
  wrong-total: 확률의 합이 1이 아닙니다. 각 값을 전체 합으로 나누세요.
  wrong-chances: 확률 {count}개가 맞지 않습니다. 사전확률과 가능도의 곱, 그리고 그 합을 확인하세요.
  wrong-component: 혼합분포의 성분이 빠졌거나 맞지 않습니다. 성분마다 따로 갱신하세요.
  wrong-weights: 성분은 맞지만 가중치가 맞지 않습니다. 각 성분의 주변가능도를 가중치에 반영하세요.
  missing-symbols: 정답은 {symbols}에 따라서도 달라지는 식입니다.
  wrong-formula: 정답과 같은 식이 아닙니다. 간단한 수를 넣어 어느 단계에서 어긋났는지 찾아보세요.
  wrong-curve: 함수의 모양이 정답과 다릅니다. 각 인수와 그 지수를 확인하세요.
  follow-through: 참값은 아니지만, {items}번에 쓴 답으로부터 올바르게 계산했습니다.
  follows-unsupported: "{items}번의 답이 정답도 아니고 문제지의 수에서 나올 만한 실수도 아니므로, 거기서 이어 간 계산은 절반만 인정합니다."
  follows-the-prior: "{items}번의 답이 데이터 없이 사전분포만으로 얻는 값이므로, 거기서 이어 간 계산은 절반만 인정합니다."
  stage-missing: ‘{stages}’ 단계가 없어 그 점수를 받지 못했습니다.
  stage-wrong: ‘{stages}’ 단계가 틀렸거나 없어 그 점수를 받지 못했습니다.
  stage-unsupported: ‘{stages}’ 단계는 적혀 있지만, 앞의 과정에서 이어지지 않아 그 점수를 받지 못했습니다.
  stages-after-one-error: "인정되지 않은 단계: {stages}. 오류 하나를 빼면 완결된 풀이이므로 30%는 인정합니다."
  wrong-set-up: 처음 세운 식이 틀렸으므로, 이어지는 풀이는 배점의 절반까지만 인정합니다.
  wrong-lines: 오류 하나마다 받을 수 있는 최고 점수가 배점의 5분의 1씩 낮아집니다({lines}번째 줄).
  slip: 표기 실수는 얻은 점수의 10분의 1을 한 번만 감점합니다.
  unreadable: 답을 읽을 수 없어 담당자가 직접 채점합니다.
  hedged: 뜻을 바꿀 수 있는 말이나 기호가 있어 담당자가 직접 채점합니다.
  several-answers: 답이 둘 이상이어서 담당자가 직접 채점합니다.
  too-large: 답이나 답안 파일이 크기 제한을 넘어 읽지 않았습니다. 담당자가 직접 열어 보고 채점합니다.
  undecided: 자동으로 판정할 수 없어 담당자가 직접 채점합니다.
  other-quantity: 물어본 것과 다른 양의 값이어서 담당자가 직접 채점합니다.
  marker-error: 이 답을 채점하다가 오류가 생겨 담당자가 직접 채점합니다.
  other-form: 요구한 형식과 달라 담당자가 직접 채점합니다.
  no-such-option: 어느 보기를 고른 것인지 알 수 없어 담당자가 직접 채점합니다.
  spreadsheet-date: "스프레드시트가 분수를 날짜로 바꾼 것 같습니다. 원래 답으로 짐작되는 값: {fraction}. 담당자가 직접 채점합니다."
  waits: 자동으로 확인하지 못한 앞 문항의 답에서 이어진 것일 수 있어 담당자가 채점합니다.
  manual: 담당자가 직접 채점하는 문항입니다.
  attachment: "사람이 읽어야 하는 파일로 제출되었습니다: {path}"
  unlabelled: "어느 문항의 답인지 알 수 없습니다: {path}"
  not-found: "이 문항의 답을 읽지 못했지만 문서 안에 답이 있을 수 있습니다: {path}"
  from-a-pdf: "PDF에서 읽은 글은 지수나 분수가 빠졌을 수 있어 담당자가 원본과 대조합니다: {path}"
  beside-a-picture: "그림, 메모, 링크에 답의 일부가 있을 수 있어 담당자가 직접 채점합니다: {path}"
  from-code: "프로그램의 출력이 최종 답이 아닐 수 있어 담당자가 직접 채점합니다: {path}"
  may-be-misread: "문서에 보이는 것과 다르게 읽었을 수 있어 담당자가 직접 채점합니다: {path}"
  files-differ: "함께 제출한 다른 파일에 다른 답이 있어 담당자가 직접 채점합니다: {path}"
  damaged-document: "문서가 손상되어 읽을 수 없습니다. 담당자가 직접 열어 봅니다: {path}"
  locked-document: "문서에 암호가 걸려 있어 읽을 수 없습니다. 담당자가 암호 없는 파일을 요청합니다: {path}"
  oversized-document: "문서가 크기, 시간 또는 메모리 제한을 넘어 읽지 않았습니다. 담당자가 직접 열어 봅니다: {path}"
  other-assignment: "다른 과제의 문제지에서 저장한 답안 파일입니다: {path}"
  maybe-cut: 내려받는 과정에서 답이 "<" 앞에서 잘렸을 수 있습니다. 응답을 HTML 표로 내려받아 다시 채점하세요.
  answer-changed: 담당자가 채점한 뒤에 답이 바뀌었습니다.
  error-cell: "스프레드시트에 답 대신 #NAME? 같은 오류가 적혀 있습니다. 담당자가 원본을 확인합니다."
  damaged-file: 답안 파일이 손상되었거나 직접 고쳐져서 읽을 수 없습니다. 담당자가 파일을 열어 확인합니다.
  key-refused: 이 문항의 정답을 확인할 수 없어 담당자가 직접 채점합니다.
  marks-differ: 폴더의 두 사본에서 두 사람이 이 답에 서로 다른 점수를 주었습니다. 담당자가 최종 점수를 정합니다.
  comment-differs: 폴더의 두 사본에서 이 답에 쓰인 채점 기준의 점수를 서로 다르게 정했습니다. 담당자가 확인하여 정합니다.
  readings-differ: 폴더의 두 사본에서 두 사람이 이 답을 서로 다르게 입력했습니다. 담당자가 다시 확인합니다.
  unknown-time: 제출 시각을 읽을 수 없어 늦은 제출인지 알 수 없습니다. 담당자가 확인합니다.
  not-equal: "{at}일 때 좌변은 {left}, 우변은 {right}입니다."
  numbers-differ: 좌변은 {left}, 우변은 {right}입니다.
  ratio-varies: 양변의 비가 여전히 {parameter}에 따라 달라집니다. {first_at}일 때는 {first}, {at}일 때는 {second}입니다.
  ratio-not-positive: "{at}일 때 좌변은 {left}, 우변은 {right}이므로 비가 양의 상수가 아닙니다."
  difference-varies: 양변의 차가 여전히 {parameter}에 따라 달라집니다. {first_at}일 때는 {first}, {at}일 때는 {second}입니다.
  wrong-step: 앞 단계에서 따라 나오지 않습니다.
  wrong-conclusion: 가능도와 사전분포의 곱에서 나오는 분포가 아닙니다.
  wrong-restatement: 문제지의 모형에서 나오는 분포와 다릅니다.
  not-at-mode: 사후밀도가 가장 높은 {parameter}에서 이 식이 성립하지 않습니다.
  wrong-direction: MAP 추정값은 사후밀도가 가장 큰 곳입니다. 최대화와 최소화가 바뀌었습니다.
  other-optimum: 두 목적함수의 최적점이 같지 않습니다.
  misnamed-density: 이 식은 사후분포인데, 좌변에는 다른 분포가 적혀 있습니다.
  wrong-subscript: 이 정의에서 아래 첨자를 잘못 썼습니다. 의도한 대로 읽으면 나머지는 맞습니다.
  two-letters: 여기서는 미지의 모수를 서로 다른 두 문자로 썼습니다.
  equals-for-proportional: 양변은 같지 않고 비례합니다. 상수배를 확인하고, 버릴 때는 ∝를 쓰세요.
  constant-dropped: 양변이 상수만큼 다릅니다. 상수항을 버릴 때는 "+ 상수"를 쓰세요.
  prior-exponent-high: 사전분포에서 {base}의 지수가 {amount}만큼 더 작아야 합니다.
  prior-exponent-low: 사전분포에서 {base}의 지수가 {amount}만큼 더 커야 합니다.
  likelihood-exponent-high: 가능도에서 {base}의 지수가 {amount}만큼 더 작아야 합니다.
  likelihood-exponent-low: 가능도에서 {base}의 지수가 {amount}만큼 더 커야 합니다.
  exponent-high: "{base}의 지수가 {amount}만큼 더 작아야 합니다."
  exponent-low: "{base}의 지수가 {amount}만큼 더 커야 합니다."
  wrong-exponent: "{base}의 지수가 맞지 않습니다. 이 줄의 나머지는 맞습니다."
  wrong-coefficient: 지수부에서 {term}의 계수가 맞지 않습니다. 이 줄의 나머지는 맞습니다.
  wrong-range: 밀도가 양수인 범위가 아닙니다.
  wrong-sign: 이 부등식은 성립하지 않습니다.
  false-in-words: 여기에 말로 쓴 내용이 모형과 맞지 않는 것 같습니다.
  stray-error: 결론에는 이르렀으나 중간의 한 줄이 틀린 것 같아 담당자가 직접 채점합니다.
  circular: 보여야 할 결론을 증명에 사용한 것 같아 담당자가 직접 채점합니다.
  unchecked: 확인하지 못한 내용입니다. 점수에는 영향이 없습니다.
  classmates-numbers: 세운 식이 이 문제지의 수와 맞지 않아 담당자가 직접 채점합니다.
  undefined-symbol: 정의하지 않은 기호가 있습니다.
  unknown-route: 자동으로 확인할 수 없는 풀이 방법이어서 담당자가 직접 채점합니다.
  no-mathematics: 확인할 수식을 찾지 못해 담당자가 직접 채점합니다.
  no-derivation: 주어진 조건에서 결론으로 이어지는 과정이 없습니다. 조건에서 출발하여 각 단계를 보이세요.
  proof-review: 이 증명은 담당자가 직접 채점합니다.

guarded:
  not-equal: 양변이 같지 않습니다. 간단한 수를 넣어 어디서 달라지는지 확인해 보세요.
  numbers-differ: 양변의 값이 다릅니다. 이 단계를 다시 계산해 보세요.
  ratio-varies: 양변의 비가 여전히 {parameter}에 따라 달라지므로 비례하지 않습니다.
  ratio-not-positive: 양변의 비가 양의 상수가 아닙니다. 부호를 확인하세요.
  difference-varies: 양변의 차가 여전히 {parameter}에 따라 달라지므로 상수가 아닙니다.
  prior-exponent-high: 사전분포에서 {base}의 지수가 너무 큽니다.
  prior-exponent-low: 사전분포에서 {base}의 지수가 너무 작습니다.
  likelihood-exponent-high: 가능도에서 {base}의 지수가 너무 큽니다.
  likelihood-exponent-low: 가능도에서 {base}의 지수가 너무 작습니다.
  exponent-high: "{base}의 지수가 너무 큽니다."
  exponent-low: "{base}의 지수가 너무 작습니다."
  spreadsheet-date: 스프레드시트가 분수를 날짜로 바꾼 것 같아 담당자가 직접 채점합니다.

doubts:
  unreadable: 답을 읽을 수 없었습니다.
  hedged: 답에 뜻을 바꿀 수 있는 말이나 기호가 있습니다.
  several-answers: 답이 둘 이상입니다.
  other-quantity: 물어본 것과 다른 양의 값입니다.
  other-form: 요구한 형식과 다릅니다.
  no-such-option: 어느 보기를 고른 것인지 알 수 없습니다.
  false-in-words: 말로 쓴 내용이 모형과 맞지 않는 것 같습니다.
  circular: 보여야 할 결론을 증명에 사용한 것 같습니다.
  no-mathematics: 확인할 수식을 찾지 못했습니다.
  classmates-numbers: 세운 식이 이 문제지의 수와 맞지 않습니다.

pieces:
  numbered: "{place}번째 값"
  lower-end: 하한
  upper-end: 상한
  alpha: 모수 α
  beta: 모수 β
  mean: 평균
  variance: 분산
  covariance: 공분산 행렬
  shape: 형상 모수
  rate: 비율 모수
  scale: 척도 모수
  location: 위치 모수
  minimum: 최솟값
  df: 자유도
  s2: 척도의 제곱
  a: 하한
  b: 상한
  n: 시행 횟수
  p: 확률 p
  r: 모수 r

names:
  ignored-prior: 사전분포를 빠뜨림
  ignored-data: 데이터를 빠뜨림
  swapped-counts: 성공과 실패를 바꿈
  n-for-failures: 실패 횟수 대신 n을 씀
  exponent-for-parameter: 지수를 모수로 읽음
  mean-for-mode: 최빈값 대신 평균
  mode-for-mean: 평균 대신 최빈값
  sd-for-variance: 표준편차와 분산을 혼동
  precision-for-variance: 정밀도와 분산을 혼동
  rate-for-scale: 비율과 척도를 혼동
  one-observation: 표본을 관측 하나로 취급
  inverse-probability: 조건의 방향을 바꿈
  not-normalised: 증거로 나누지 않음
  equal-priors: 사전확률을 같게 놓음
  complement: 여사건의 확률
  wrong-tails: 꼬리 확률이 틀림
  wrong-quantile: 다른 분위수를 구함
  prior-in-likelihood: 가능도에 사전분포를 곱함
  parameter-not-updated: 모수 하나를 갱신하지 않음
  unknown-not-updated: 미지수 하나를 갱신하지 않음
  normal-for-t: t분포 대신 정규분포를 사용
  n-for-n-minus-1: n과 n − 1을 혼동
  squared-scale: t분포의 척도를 혼동
  prior-weights: 혼합 가중치를 갱신하지 않음
  conditional-for-marginal: 주변분포 대신 조건부분포를 구함
  ignored-condition: 조건을 빠뜨림
  variances-subtracted: 분산을 뺌
  sds-added: 표준편차를 더함
  ignored-covariance: 공분산을 빠뜨림
  wrong-jacobian: 야코비안을 빠뜨리거나 뒤집음
  plug-in: 추정값을 그대로 대입
  parameter-for-prediction: 새 관측 자체의 변동을 빠뜨림
  information-for-root: 제프리스 사전분포에서 제곱근을 빠뜨림
  ignored-exposure: 노출량을 빠뜨림
  censored-as-exact: 중도절단된 값을 정확한 값으로 취급
  censored-dropped: 중도절단된 값을 버림
  odds-for-bayes-factor: 사후 오즈와 베이즈 인자를 혼동
  inverted-ratio: 비를 뒤집음
  probability-for-odds: 오즈 대신 확률을 구함
  percent-missing: "% 기호를 빠뜨림"
  wrong-choice: 다른 보기를 고름
  wrong-family: 분포족이 다름
  wrong-constant: 밀도의 상수가 틀림
  too-few-digits: 자릿수 부족
  rounded-early: 중간에 반올림
  follow-through: 근거 없는 앞의 답이나 사전분포만 쓴 답을 따름
  not-equal: 틀린 등식
  numbers-differ: 계산 실수
  ratio-varies: 틀린 비례식
  ratio-not-positive: 비례식의 부호 오류
  difference-varies: 모수가 든 항을 상수로 취급
  wrong-step: 따라 나오지 않는 단계
  wrong-conclusion: 틀린 결론
  wrong-restatement: 모형을 잘못 옮겨 적음
  not-at-mode: 최빈값의 방정식이 틀림
  wrong-direction: 최대화와 최소화를 바꿈
  other-optimum: 다른 목적함수
  misnamed-density: 사후분포를 다른 분포의 이름으로 씀
  wrong-subscript: 아래 첨자 오기
  two-letters: 모수를 두 문자로 씀
  equals-for-proportional: ∝ 대신 =를 씀
  constant-dropped: 상수항을 빠뜨림
  prior-exponent-high: 사전분포의 지수가 큼
  prior-exponent-low: 사전분포의 지수가 작음
  likelihood-exponent-high: 가능도의 지수가 큼
  likelihood-exponent-low: 가능도의 지수가 작음
  exponent-high: 지수가 큼
  exponent-low: 지수가 작음
  wrong-exponent: 틀린 지수
  wrong-coefficient: 지수부의 틀린 계수
  wrong-range: 틀린 범위
  wrong-sign: 틀린 부등식

feedback:
  late-rival: 마감 뒤에 다른 답이 제출되었습니다. 기한 안에 낸 이 답으로 채점합니다.
  held-other-assignment: 제출한 파일은 다른 과제의 문제지에서 저장한 것입니다. 이 과제의 문제지에서 저장한 파일을 내고 담당자에게 알려 주세요.
  held-damaged-document: 문서가 손상되어 읽을 수 없습니다. 다시 저장하여 내고 담당자에게 알려 주세요.
  held-locked-document: 문서에 암호가 걸려 있어 읽을 수 없습니다. 암호 없는 파일을 내고 담당자에게 알려 주세요.
  held-damaged-file: 답안 파일이 손상되어 읽을 수 없습니다. 문제지에서 다시 저장하여 내고 담당자에게 알려 주세요.
  total: 총점
  yours: 제출한 답
  read-as: 읽은 내용
  first-error: 처음 틀린 줄
  solution: 풀이
  withheld: 정답과 풀이는 담당 교수가 공개한 뒤에 볼 수 있습니다.
  lost: 감점된 곳
  none-lost: 감점된 곳이 없습니다.
  none-lost-yet: 지금까지 채점된 문항에는 감점이 없습니다.
  pending: 아래 문항은 아직 채점되지 않았으므로 총점이 오를 수 있습니다.
  typed: 입력한 그대로
  missing: 제출된 답안이 없습니다.
  not-on-roster: "명단에 없는 이메일({email})이어서 채점하지 않았습니다. 담당 교수에게 알리세요."
  excused: 이 과제를 면제받았습니다.
  by-person: 담당자가 직접 채점했습니다.
  no-note: 담당자가 따로 설명을 남기지 않고 직접 채점했습니다. 이유가 분명하지 않으면 담당자에게 문의하세요.
  marker-found: "자동 채점에서 확인한 내용: {text}"
  late: 지각 제출로 {share}% 감점되었습니다.
  point-lost: (−{points}점)
  points-lost: (−{points}점)
  point-gained: (+{points}점)
  points-gained: (+{points}점)
  adjusted: 담당자가 점수를 조정했습니다.
  at-least-zero: 점수는 0점 아래로 내려가지 않습니다.
  at-most-full: 점수는 배점을 넘지 않습니다.
  typed-in: "제출물에 적힌 답을 담당자가 읽고 입력했습니다(입력: {name})."
  seen-blank: "담당자가 제출물을 확인했으나 이 문항의 답이 없었습니다(확인: {name})."
  someone: 담당자
  questioned: "점수({score})에 대한 이의 신청:"
  question-waits: 담당자의 재검토를 기다리고 있습니다.
  questions-wait: 아래 문항에 이의를 신청했습니다. 담당자가 재검토할 때까지 총점은 확정되지 않습니다.
  looked-again: 담당자가 재검토했습니다.
  reply: "답변:"
  marked-again: 이의 신청에 따라 담당자가 다시 채점했습니다.
  right: 정답
  void: 이 문항은 모든 학생의 채점에서 제외되었습니다.
  full: 이 문항은 모든 학생에게 만점을 주었습니다.
  file: (첨부 파일)

# 학생에게 문제지나 피드백을 보내는 메일.
mail:
  greeting: "{name} 학생에게"
  greeting-no-name: 안녕하세요.
  sheet: 문제지
  feedback: 피드백
  sheet-subject: "{title}: 문제지"
  feedback-subject: "{title}: 피드백"
  link-subject: "{title}: 개인 링크"
  link: "'{title}'에 접속하는 본인 전용 링크입니다. 온라인으로 과제를 할 때마다 이 링크를 여세요. 비밀번호는 필요 없습니다."
  link-update: 앞서 보낸 링크 대신 이 링크를 쓰세요.
  link-keep: 이 메일은 보관하고 다른 사람에게 전달하지 마세요. 링크가 있으면 누구나 본인의 답안을 보고 본인 이름으로 제출할 수 있습니다. 다른 사람이 링크를 보았다면 담당 교수에게 새 링크를 요청하세요.
  update-subject: "{subject} (수정본)"
  test-subject: "[테스트] {subject}"
  sheet-attached: "'{title}'의 본인 문제지를 첨부합니다. 학생마다 수치가 다를 수 있으니 다른 학생의 문제지는 쓰지 마세요."
  sheet-page: 답을 입력하려면 HTML 파일을 저장한 뒤 Chrome이나 Firefox 같은 브라우저에서 여세요.
  feedback-attached: "'{title}'의 피드백을 첨부합니다. 파일을 저장한 뒤 브라우저에서 여세요."
  solutions: 풀이도 함께 들어 있습니다.
  update: 앞서 보낸 파일 대신 이 파일을 보세요.
  id: "학번: {id}"
  due: "마감: {due}"
  total: "총점: {total}"

maths:
  scroll: "옆으로 밀면 이어집니다 →"

plot:
  prior: 사전분포
  scaled-prior: 사전분포(배율 조정)
  likelihood: 가능도(배율 조정)
  posterior: 사후분포
  distribution: 분포
  right: "{item} 정답: {value}"
  yours: "{item} 제출한 답: {value}"
  yours-and-right: "{item} 제출한 답(정답): {value}"
  caption: "문항 {items}의 모형"
  conditional-caption: "문항 {items}의 모형(주어진 값은 고정)"

catalogue:
  own-language: 한국어
  how-to-tick: 출제할 순서대로 문제를 선택한 뒤, 과제를 만드는 명령을 복사하세요.
  how-to-type: "과제를 만들려면 문제 ID를 {limit}개까지 적어 실행하세요:"
  example-numbers: 문제를 펼치면 예시 수치로 만든 본문과 풀이를 볼 수 있습니다.
  search: 제목, ID, 본문 검색
  topic: 주제
  any-topic: 모든 주제
  no-topic: 주제 없음
  kind: 문항 유형
  any-kind: 모든 유형
  one-problem: 1문제
  many-problems: "{count}문제"
  found: "{all}문제 중 {count}문제"
  nothing-found: 조건에 맞는 문제가 없습니다. 검색어를 줄이거나 주제와 유형을 바꿔 보세요.
  weeks: 주차별 문제 묶음
  tick-these: 모두 선택
  also: "관련 문제:"
  only-ticked: 이것만 보기
  clear: 선택 해제
  folder: 폴더
  language: 언어
  copy: 복사
  copied: 복사됨
  copy-by-hand: 이 브라우저에서는 자동으로 복사할 수 없습니다. 선택된 명령을 직접 복사하세요.
  full: 한 과제에는 {limit}문제까지 넣을 수 있습니다. 다른 문제를 넣으려면 하나를 빼세요.
  bad-folder: 폴더 이름에는 글자, 숫자, 공백과 . _ - / 만 쓰고, 붙임표(-)로 시작하지 마세요.
  rename-file: 이 파일의 경로에 셸마다 다르게 해석되는 문자가 있습니다. 여기서 선택하려면 이름을 바꾸세요.

kinds: {short: 단답형, choice: 선택형, derivation: 유도·증명, manual: 직접 채점}

topics:
  bayes-rule: 베이즈 정리
  interpretation: 베이즈 추론의 해석
  beta-binomial: "비율: 베타-이항 모형"
  likelihood: 가능도
  gamma-poisson: "횟수: 감마-포아송 모형"
  gamma-exponential: "대기 시간: 감마-지수 모형"
  normal: 정규분포의 평균
  credible-interval: 신용구간
  map: MAP 추정
  decisions: 의사결정과 손실
  predictive: 예측분포
  priors: 사전분포의 선택
  dirichlet-multinomial: "범주: 디리클레-다항 모형"
  pareto-uniform: "상한: 파레토-균등 모형"
  censoring: 중도절단 자료
  change-of-variable: 변수변환
  normal-variance: 분산을 모르는 정규 모형
  two-groups: 두 집단의 비교
  evidence: 증거(주변 가능도)
  bayes-factor: 베이즈 인자
  mixtures: 혼합 사전분포
  computation: 마르코프 연쇄 몬테카를로
  regression: 회귀
  regularisation: "정규화: 릿지와 라쏘"
  machine-learning: 기계학습

solved:
  title: 풀이
  solution: 풀이
  own-numbers: "{student} 문제지의 수로 푼 풀이입니다. 다른 학생은 수와 답이 다를 수 있습니다."
  version-numbers: "{version} 유형의 수로 푼 풀이입니다. 다른 유형은 수와 답이 다를 수 있습니다."
  example-numbers: 여기 나온 수는 예시입니다. 수가 있는 문제는 학생마다 다른 수로 출제됩니다.

report:
  title: 학급 보고서
  students: 학생 수
  student: 학생
  scored: 채점 완료
  mean: 평균
  median: 중앙값
  close: 닫기
  one-student: 1명
  many-students: "{count}명"
  head-count: "{count}명"
  and-more: 외 {count}명
  pending: 검토 대기
  missing: 미제출
  excused: 면제
  marked: 채점 완료
  waiting: 검토 대기
  late: 지각 제출
  maybe-held: 보류된 답안이 있을 수 있음
  nobody-waits: 검토할 답안이 없습니다.
  nobody-missing: 미제출자가 없습니다.
  how-to-review: "채점 탭이나 다음 명령으로 채점합니다:"
  hardest: 가장 어려웠던 문항
  earned: "득점률 {share:.0%}"
  nothing-marked: 아직 채점된 답안이 없습니다.
  nothing-lost: 채점된 답안이 모두 만점입니다.
  held: 누구의 것인지 정해지지 않은 답안
  notices: 알림
  scores: 점수 분포
  scores-note: 만점 대비 백분율에 따른 학생 수입니다. 미제출, 면제, 검토 대기 중인 학생은 뺐습니다.
  scored-between: "만점의 {range}%를 받은 학생"
  by-item: 문항 분석
  item: 문항
  item-named: "{item}번"
  later-file: 나중에 낸 파일
  answered: 응답
  lost: 오답
  lost-in-full: 오답 또는 부분 점수
  blank: 무응답
  difficulty: 난이도
  discrimination: 변별도
  discrimination-short: 변별도
  withdrawn: 철회됨
  items-note: >-
    오답에는 부분 점수도 포함됩니다. 난이도는 평균 득점률이므로 낮을수록 어렵습니다. 변별도는 나머지 총점과의 상관계수로,
    0.2보다 낮으면 문항을 살펴볼 만합니다. 학생이 적으면 변동이 큽니다.
  mistakes: 자주 나온 실수
  wrong-of: "{answered} 중 {wrong} 오답"
  mistakes-note: >-
    각 답안을 그 학생의 정답과 비교하며, 반올림 오차는 감안합니다. 정답과의 관계는 우연으로 보기 어려울 만큼 여러 학생에게서
    나타날 때만 표시합니다. 문항과 선택지의 문구는 한 학생의 문제지에서 가져왔습니다.
  chose: "고른 선택지: {option}"
  other: 그 밖의 오답
  by-person: 채점자가 감점함
  wrote: 답안
  key: 정답
  proofs: 증명이 어긋난 곳
  stopped: "빠진 단계: {stage}"
  variants: 더 어려운 변형이 있었는가
  gap: "{problem}번: {split}인 변형의 평균 득점률은 {low:.0%}({few}), 나머지는 {high:.0%}({rest})입니다."
  gap-harder: "{problem}번: {split}인 변형"
  gap-others: "{problem}번: {split}인 변형을 뺀 나머지"
  no-gap: 지문이나 수의 크기로 나누어 보아도 우연을 넘는 차이는 없습니다.
  resemblances: 다른 학생의 수에 맞는 답안
  resemblance: "{student} 학생의 {items} 답이 {other} 학생의 문제지에서 정답입니다."
  set-up-fits: "{student}의 {item}번 식은 본인이 아니라 {others}의 수에 맞으므로 사람이 채점합니다."
  version-resemblance: "{student} 학생의 {items} 답이 본인 유형이 아닌 {other} 유형에서 정답입니다. 어느 문제지를 받았는지 확인하세요."
  set-up-fits-version: "{student}의 {item}번 식은 본인 유형이 아니라 {others} 유형의 수에 맞으므로 사람이 채점합니다."
  resemblances-note: 사람이 살펴보도록 알릴 뿐, 부정행위의 증거가 아니며 이것으로 감점하지 않습니다.
  everyone: 전체 학생
  state: 상태
  total: 총점
  scroll-sideways: 옆으로 밀면 문항별 점수가 보입니다.
  everyone-note: 학생을 누르면 피드백이 열립니다. 물음표는 검토를 기다리는 답안, 줄표는 무응답입니다.
  none: 없습니다.

relations:
  twice: 정답의 2배
  half: 정답의 절반
  sign: 정답과 부호가 반대인 값
  times: 정답의 {constant}배
  over: 정답 ÷ {constant}
  plus: 정답보다 {constant}만큼 큰 값
  minus: 정답보다 {constant}만큼 작은 값
  copied: "{constant} 그대로"
  reciprocal: 정답의 역수
  square: 정답의 제곱
  root: 정답의 제곱근
  complement: 1에서 정답을 뺀 값
  swapped: 정답과 순서가 바뀜
  part: "{item}번의 정답"
  same: 문제지와 상관없이 {value}
  rough: 약 {constant}
  given: 문제지의 {name}

aspects:
  whole: "{relation}"
  every: "모든 수: {relation}"
  lower: "하한만 틀림: {relation}"
  upper: "상한만 틀림: {relation}"
  width: "중심은 맞고 폭이 틀림: {relation}"
  parameter: "{name}만 틀림: {relation}"
