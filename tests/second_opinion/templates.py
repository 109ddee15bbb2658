"""What the inequalities are made of. Each claim has a planted point, at which the letters stand for:

    A, B  reals that are equal there          P, Q  positive numbers that are equal there
    F, G  fractions that are equal there      D, E  laws on one unit that are equal there; E has no zeros
    C     any real                            R     any positive number
    Z     a nonnegative number, 0 there       V     a list of nonnegative numbers; the first is 0 there
    W     a law whose first mass is 0 there   H     a hair: a tiny positive constant

A semicolon ends a line. In {a|b}, a keeps the claim true, and b makes it fail at the planted point.
"""

# Each is true, and an equation at the planted point.
TIGHT = [
    "A^2 + B^2 >= 2 * A * B", "(A - B)^2 >= 0", "A^4 + 3 * B^4 >= 4 * A * B^3", "(A + B)^2 >= 4 * A * B",
    "P / Q + Q / P >= 2", "P^3 + Q^3 >= P * Q * (P + Q)", "(P + Q) / 2 >= sqrt(P * Q)", "Z >= 0",
    "(A^2 + P^2) * (B^2 + Q^2) >= (A * B + P * Q)^2", "1 / P + 1 / Q >= 4 / (P + Q)", "Z * R >= -Z^2",
    "F * (1 - G) + G * (1 - F) >= 2 * sqrt(F * G * (1 - F) * (1 - G))", "(1 + Z)^3 >= 1 + 3 * Z",
    "abs(A - B) >= 0", "abs(A - B) >= abs(A) - abs(B)", "abs(A) + abs(B) >= abs(A + B)",
    "abs(A - B) >= B - A", "max([A, B]) >= (A + B) / 2", "A >= min([A, B])",
    "abs(A - B) >= max([A, C]) - max([B, C])", "(A if A > B else B) >= A",
    "(A - B if A >= B else (A - B)^2) >= 0", "Z >= min([Z, R])", "exp(A - B) >= 1 + A - B",
    "exp(A) >= exp(B) * (1 + A - B)", "P / Q - 1 >= log(P / Q)", "P * log(P / Q) >= P - Q",
    "exp(A) + exp(B) >= 2 * exp((A + B) / 2)", "(A - B) * (exp(A) - exp(B)) >= 0",
    "2 * log((P + Q) / 2) >= log(P) + log(Q)", "Z >= log(1 + Z)", "log(1 + Z) >= Z / (1 + Z)",
    "log(1 + Z) >= Z - Z^2 / 2", "exp(Z) >= 1 + Z + Z^2 / 2", "1/2 + Z / 4 >= sigm(Z)", "Z >= tanh(Z)",
    "softplus(A) >= softplus(B) + sigm(B) * (A - B)", "abs(A - B) / 4 >= abs(sigm(A) - sigm(B))",
    "log(2) + (A - B) / 2 + (A - B)^2 / 8 >= softplus(A - B)", "exp(A - B) + exp(B - A) >= 2 + (A - B)^2",
    "F * log(F / G) + (1 - F) * log((1 - F) / (1 - G)) >= 2 * (F - G)^2", "sqrt(Z + R) >= sqrt(R)",
    "kl(D, E) >= 0", "tv(D, E) >= 0", "-dot(D, log(E)) >= entropy(D)", "sum((D - E)^2 / E) >= kl(D, E)",
    "log(dot(D, [P, Q])) >= dot(D, log([P, Q]))", "max([A, B]) >= dot(D, [A, B])", "min(W) >= 0",
    "len([v for v in V if v > 0]) + V[0] >= len([v for v in V if v != 0])",
    "1 - W[0] >= sum([v for v in W if v != 0]) - 2 * W[0]", "sum([v for v in V if v > 0]) >= sum(V) - V[0]",
    "assume A >= B; A >= B", "assume not A < B; A >= B", "assume A > B or A == B; A >= B",
    "assume A == B; A >= B", "assume A * R >= B * R; A >= B", "assume exp(A) >= exp(B); A >= B",
    "assume max([A, B]) == A; A >= B", "assume abs(A - B) <= A - B; A >= B", "assume A^3 >= B^3; A >= B",
    "assume A >= B and P >= Q; A + P >= B + Q", "assume P >= Q; 1 / Q >= 1 / P", "assume P^2 >= Q^2; P >= Q",
    "assume log(P / Q) >= 0; P >= Q", "assume A >= B + 1 or A == B; A >= B",
    "assume P >= Q; log(P) >= log(Q)", "assume A >= B; assume A <= B + 1; A - B >= (A - B)^2",
    "assume F >= G; logit(F) >= logit(G)", "assume A + P == B + Q and A >= B; Q >= P",
    "assume A > B - 1; Z * A >= Z * (B - 1)", "assume A > B - R; max([A, B]) >= max([B - R, B])",
    "assume all([A >= B, P <= Q]); A - P >= B - Q", "assume implies(P >= Q, A >= B) and P >= Q; A >= B",
    "assume sqrt(A - B) < 1; A >= B", "assume (A >= B if R > 1 else A == B); A >= B",
    "assume D[0] >= E[0]; E[1] >= D[1]", "use lemma.tangent(x = A - B); exp(A - B) >= 1 + A - B",
    "use lemma.term(a = P, b = Q); Q - P >= P * log(Q / P)",
    "assume A >= B; use lemma.order(x = B, y = A); sigm(A) >= sigm(B)",
]

# Each increases with X, so it keeps a tight inequality true and tight. Y is a side of another one.
INCREASING = ["X + Y", "X + Y", "X + R * Y", "max([X, Y])", "min([X, Y])", "X + C", "R * X", "X / R", "X^3",
              "exp(X)", "sigm(X)", "softplus(X)", "max([X, C])", "min([X, C])", "X * abs(X)", "-exp(-X)",
              "(X if C > 0 else 2 * X)", "(X if X > 0 else X / 2)", "Z * X"]

# Ways to state that X >= Y, where they are equal at the planted point.
STATEMENTS = [
    "show X {>=|>} Y", "show Y {<=|<} X", "show X {>=|>} Y", "show X {+|-} H > Y", "show X >= Y {-|+} H",
    "show X - Y >= {-H|H} * R", "show not X {<|<=} Y", "show X > Y or X {==|<} Y", "show X != Y {- H|}",
    "show X {>=|>} Y or C^2 < 0", "show R > 0 and X {>=|>} Y", "show implies(X <= Y, X {==|!=} Y)",
    "show X >= Y; show X {+ H|} > Y", "show (1 if X {>=|>} Y else 0) == 1", "show abs(X - Y) == X - Y {|+ H}",
    "show 1 / (X - Y {+ H|}) > 0", "show log(X - Y {+ H|}) < X - Y", "show sqrt(X - Y {|- H}) >= 0",
    "show all([X + k * H >= Y for k in [1, {0|-1}]])", "show any([X > Y, X {==|!=} Y])",
    "for i in [1, {0|-1}]; show X + i * H >= Y",
    "let d = X - Y; show eventually(w -> d {+|-} 1 / w > 0, inf)",
    "let d = X - Y; show eventually(w -> w * (d {+ H|}) > 1, inf)",
    "let d = X - Y; show eventually(w -> sigm(w * d) {<=|<} 1/2, -inf)",
    "let d = X - Y; show limit(w -> sigm(w * (d {+ H|})), inf) == 1",
]

# Where a careless prover would go wrong.
TRAPS = [
    # A weak fact is not a strict one.
    "assume A {>|>=} B; show exp(A) > exp(B)", "assume A {>|>=} B; show R * A > R * B",
    "assume A {!=|>=} B; show exp(A - B) > 1 + A - B", "assume P {!=|<=} Q; show P * log(P / Q) > P - Q",
    "assume A {>|>=} B and P >= Q; show A + P > B + Q", "assume A > B - 1; show Z * A {>=|>} Z * (B - 1)",
    "assume Z {>|>=} 0; show log(1 + Z) > Z - Z^2 / 2", "assume Z {!=|<=} 0; show sigm(Z) < 1/2 + Z / 4",
    "assume A > B or P {>|>=} Q; show max([A - B, P - Q]) > 0",
    "assume {D != E|D[0] >= E[0]}; show kl(D, E) > 0", "assume (A - B) * (P - Q) {>|>=} 0; show A != B",
    "assume A {>|>=} B; show A^3 > B^3",
    # An assumption that is looser by a hair, or by an `or`.
    "assume A >= B {+ H|}; show sigm(A) > sigm(B)", "assume A >= B + 1 or A <= B {- 1|}; show (A - B)^2 >= 1",
    "assume A > B + 1 {and|or} P >= Q; show A > B", "assume abs(A - B) <= H; show A {<=|<} B + H {|- H}",
    "assume (A - B) * (A - B - 1) == 0; show A > B {-|+} H",
    "assume (A - B) * Z == 0; show A == B {or|and} Z == {0|1}",
    "assume (A - B) * {R|Z} >= {R|Z}; show A >= B + 1", "assume (A - B - 1)^{3|2} >= 1; show A >= B + 2",
    "assume (A - B)^2 {<|<=} 0; show A > B", "assume exp(A - B) {<|<=} 1 + A - B; show P != Q",
    # A value that does not exist.
    "assume A {>|>=} B; show log(A - B) <= A - B - 1", "assume A {!=|>=} B; show (A - B) / (A - B) == 1",
    "assume A {>|>=} B; show A - B + 1 / (A - B) >= 2", "show Z {==|<} 0 or Z * log(Z) >= Z - 1",
    "show (1 / (A - B)^2 if A {!=|>=} B else 1) > 0", "assume {|R > 0 or }1 / (A - B) > 0; show A > B",
    # A pole or a jump between the ends of a segment.
    "assume A >= B - 2 and A {<|!=} B - 1; show -1 / (A - B + 1) >= 1",
    "assume A >= B - 2; show (A - B if A < B - 1 else A - B {+|-} 3) >= -2",
    "assume A >= B - 2; show (A - B)^3 {+|-} 5 * (A - B + 2) >= -8",
    "assume A >= B - 1 {and A <= B - 1/2|}; show (A - B)^2 >= 1/4",
    # A fact that outlives its branch or its pass of a loop.
    "show (A - B if A > B else R) > 0; show A {+ abs(A - B) + H|} > B", "show A > B or A {<=|<} B",
    "for i in [1, {2|0}]; assume A >= B + i; show A > B",
    "show implies(A > B, exp(A) > exp(B)) {or|and} A > B", "show (A > B and A^3 > B^3) or A^3 {<=|<} B^3",
    # Zeros.
    "show V[0] * sum([1 / v for v in [V[0]] if v != 0]) {<=|==} 1",
    "show len([v for v in V if v != 0]) {<=|==} len(V)",
    "show prod([v for v in V if v != 0]) > 0 and prod(V) {>=|>} 0",
    "show prod([v for v in V {if v != 0|}]) > 0",
    "show sum([log(v) - v for v in V {if v > 0|if v >= 0}]) <= 0",
    "show sum([v / v for v in W {if v != 0|}]) >= 1", "show len([v for v in W if v == 0]) {<|==} {len(W)|0}",
    "show all([v {>=|>} 0 for v in W])", "show sum([v * log(v) for v in W {if v != 0|}]) <= 0",
    "show min([v for v in W {if v != 0|}]) > 0",
    "show sum([1 for v in W if v != 0]) * max(W) >= 1; show min(W) {>=|>} 0",
    "assume W[0] {!=|>=} 0; show len([v for v in [W[0]] if v != 0]) == 1",
    "show prod([1 + v for v in V if v == 0]) {==|>} 1",
    "show sum([exp(v) for v in V if v != 0]) {<=|==} sum(exp(V))", "show entropy(W) {<=|<} {log(len(W))|0}",
    # Limits.
    "let d = A - B; assume d {>|>=} 0; show eventually(w -> sigm(d * w) > 1 - H, inf)",
    "let z = Z; show eventually(w -> {R + z|z} > 1 / w, inf)",
    "let z = Z; show eventually(w -> z / w {>=|>} 0, inf)",
    "let d = A - B; show eventually(w -> d^2 * w^2 {+|-} w > 0, inf)",
    "let d = A - B; show eventually(w -> log(d^2 * w {+|-} 1) >= 0, inf)",
    "let z = Z; show eventually(t -> eventually(w -> z + 1 / t {>|<} 1 / w, inf), inf)",
    "let v = V; show eventually(w -> all([a * w > 1 for a in v {if a != 0|}]), inf)",
    "let p = W; show limit(w -> sum([a * w / (1 + a * w) for a in p]), inf) {<=|==} len(p)",
    # Lemmas.
    "assume A {>|>=} B; use lemma.strict(x = B, y = A); show sigm(B) < sigm(A)",
    "assume Z {>|>=} 0; use lemma.positive(x = Z); show Z > 0",
    "use lemma.false(x = A - B); show (A - B)^2 {>=|>} 0",
    "use lemma.positive(x = v) for v in V if v != 0; show min(V) {>=|>} 0",
]

# None of these gives a fact that fails anywhere, and a hint never changes what a claim says.
HINTS = ["use lemma.positive(x = A - B)", "use lemma.positive(x = Z)", "use lemma.false(x = A - B)",
         "use lemma.strict(x = A, y = B)", "use lemma.tangent(x = 1 / (A - B))",
         "use lemma.term(a = Z, b = R)", "use lemma.positive(x = A - B) if A > B",
         "use lemma.order(x = A, y = B + k) for k in [-1, 0]"]

LEMMAS = {
    "lemma.tangent": ["forall x: real", "show exp(x) >= 1 + x"],
    "lemma.term": ["forall a: positive", "forall b: positive", "show a * log(a / b) >= a - b"],
    "lemma.order": ["forall x: real", "forall y: real", "assume x <= y", "show sigm(x) <= sigm(y)"],
    "lemma.strict": ["forall x: real", "forall y: real", "assume x < y", "show sigm(x) < sigm(y)"],
    "lemma.positive": ["forall x: positive", "show x > 0"],
    "lemma.false": ["forall x: real", "show x^2 > 0"],
}

# For bounds with a numerical constant: terms of a function of X and Y, and gaps that vanish at X = 0.
TERMS = ["X", "X^2", "X^3", "X * Y", "exp(X)", "X * sigm(-Y)", "softplus(X - Y)", "log(1 + X^2)",
         "abs(X - 1)", "X / (1 + Y^2)", "max([X, Y^2])", "X * exp(-X)", "sqrt(1 + X^2)",
         "(X if X > Y else Y / 2)"]
GAPS = ["X^2", "X^2 + X^4", "exp(X) - 1 - X", "softplus(X) - log(2) - X / 2", "X * tanh(X)", "log(1 + X^2)",
        "X^2 / (1 + X^2)", "abs(X)", "abs(sigm(X) - 1/2)", "X * (exp(X) - 1)", "X^2 - X^3 + X^4"]
