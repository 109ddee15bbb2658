"""Small proof files, one for each way that a run can end."""

TRUE = """claim true "An identity" {
  param n in 1..3 where n >= 1
  forall x: real
  show sigm(n * x) + sigm(-n * x) == 1
}
"""
FALSE = """claim false "Wrong from the second size" {
  param n in 1..2
  for k in 1..n
  show k / 3 < 1/2
}
"""
SAMPLED = """claim sampled "True, but beyond a proof" {
  forall p: distribution(2)
  forall q: positive_distribution(2)
  show 2 * tv(p, q)^2 <= kl(p, q)
}
"""
# Last lines that keep any claim with a `forall` from being proved, however strong the prover.
UNPROVED = "exists W, b, c by find_rbm([1/2, 1/2], 1)\n show len(b) == 1"
VACUOUS = """claim vacuous "Nothing meets its assumption" {
  forall x: real
  assume x^2 < 0
  show x == 1
}
"""
ENDLESS = """claim endless "Far more work than any test waits for" {
  show all([all([i + j > 0 for j in 1..100000]) for i in 1..100000])
}
"""
NO_BUDGET_LIMIT = ["--budget", "1e18"]

MARKUP = "<script>alert(1)</script> ]]> a|b `c` *d* [e](f) &amp; <img src=x onerror=alert(2)> \u00e9"
CONTROLS = "\x1b[31m\x01\x7f\u0085\uffff"
HOSTILE_NAME = "<script>|]]>'\x1b.proof"
HOSTILE = f"""# </pre>{MARKUP}{CONTROLS}
def half(x) = x / 2

claim hostile "{MARKUP}{CONTROLS}" {{
  source "{MARKUP}{CONTROLS}"
  note "{MARKUP}{CONTROLS}"
  show half(1) > 1
}}
"""
