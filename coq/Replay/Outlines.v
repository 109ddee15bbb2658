(** An outline is what a claim says at fixed sizes, in real numbers alone: its assumptions, the outcomes of its
    tests, and what it shows. Its expressions are just those that running the statement comes to. *)

From Coq Require Import Classical Lra.
From Boltzcheck Require Export Proofs.
Local Open Scope R_scope.

Inductive relation := Eq | Lt | Le | Gt | Ge.

Inductive test :=
| Top | Bottom
| Compare (r : relation) (a b : expr)
| Negate (a : test) | Both (a b : test) | Either (a b : test) | Iff (a b : test).

Fixpoint passes (p : point) (t : test) : Prop :=
  match t with
  | Top => True
  | Bottom => False
  | Compare r a b =>
      let x := eval p a in
      let y := eval p b in
      match r with Eq => x = y | Lt => x < y | Le => x <= y | Gt => x > y | Ge => x >= y end
  | Negate a => ~ passes p a
  | Both a b => passes p a /\ passes p b
  | Either a b => passes p a \/ passes p b
  | Iff a b => passes p a <-> passes p b
  end.

Declare Scope test_scope.
Delimit Scope test_scope with test.
Bind Scope test_scope with test.

Infix "=" := (Compare Eq) : test_scope.
Infix "<" := (Compare Lt) : test_scope.
Infix "<=" := (Compare Le) : test_scope.
Infix ">" := (Compare Gt) : test_scope.
Infix ">=" := (Compare Ge) : test_scope.
Notation "~ a" := (Negate a) : test_scope.
Infix "/\" := Both : test_scope.
Infix "\/" := Either : test_scope.
Infix "<->" := Iff : test_scope.

Fixpoint condition_of (t : test) : condition :=
  match t with
  | Top => Always
  | Bottom => Never
  | Compare r a b =>
      let s := match r with
               | Eq => Zero | Lt => Negative | Le => Nonpositive | Gt => Positive | Ge => Nonnegative
               end in
      match a, b with
      | _, Int 0 => Is a s
      | Int 0, _ => Is b (opposite_signs s)
      | _, _ => Is (a - b) s
      end
  | Negate a => denial (condition_of a)
  | Both a b => condition_of a /\ condition_of b
  | Either a b => condition_of a \/ condition_of b
  | Iff a b => (denial (condition_of a) \/ condition_of b) /\ (condition_of a \/ denial (condition_of b))
  end.

Lemma condition_of_sound p t : true_at p (condition_of t) <-> passes p t.
Proof.
  induction t as [ | | r a b | | | | ]; cbn [condition_of passes true_at]; rewrite ?true_at_denial; try tauto.
  assert (general : forall s, true_at p match a, b with
                                        | _, Int 0 => Is a s | Int 0, _ => Is b (opposite_signs s)
                                        | _, _ => Is (a - b) s
                                        end <-> has s (eval p a - eval p b)).
  { intros s. destruct a as [[] | | | | ], b as [[] | | | | ]; try easy; cbn [true_at];
      change (eval p 0) with 0; rewrite ?Rminus_0_r; try easy; generalize (eval p); intros; each_sign; lra. }
  rewrite general. destruct r; simpl; lra.
Qed.

Fixpoint same_test (t u : test) : bool :=
  match t, u with
  | Top, Top | Bottom, Bottom => true
  | Compare r a b, Compare s c d =>
      match r, s with Eq, Eq | Lt, Lt | Le, Le | Gt, Gt | Ge, Ge => alike b d &&& alike a c | _, _ => false end
  | Negate a, Negate c => same_test a c
  | Both a b, Both c d | Either a b, Either c d | Iff a b, Iff c d => same_test a c &&& same_test b d
  | _, _ => false
  end.

Lemma same_test_equal t : forall u, same_test t u = true -> t = u.
Proof.
  induction t as [ | | [] | | | | ]; intros [ | | [] | | | | ]; simpl; try easy; intros ?; split_tests;
    f_equal; auto using alike_equal.
Qed.

Inductive witness := Single (e : expr) | Several (parts : list witness).

Inductive outline :=
| Done
| Impossible
| Assume (t : test) (rest : outline)
| Know (t : test) (rest : outline)     (** The outcome of a test, such as that a divisor is not 0. *)
| Show (t : test) (rest : outline)
| Cases (t : test) (yes no : outline)
| Pass (this later : outline)          (** Of a loop. *)
| Witness (w : witness) (rest : outline).

Fixpoint claim_of (o : outline) : condition :=
  match o with
  | Done => Always
  | Impossible => Never
  | Assume t rest => denial (condition_of t) \/ claim_of rest
  | Know t rest | Show t rest => condition_of t /\ claim_of rest
  | Cases t yes no => (denial (condition_of t) \/ claim_of yes) /\ (condition_of t \/ claim_of no)
  | Pass this later => claim_of this /\ claim_of later
  | Witness _ rest => claim_of rest
  end.

Definition as_theorem (o : outline) (holds : forall p, true_at p (claim_of o)) : theorem := {| valid := holds |}.
