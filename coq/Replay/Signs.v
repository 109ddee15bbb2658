(** Sign conditions, and what follows from them at sight. *)

From Coq Require Import Classical Lia Lra.
From Boltzcheck Require Export Expressions.
Local Open Scope R_scope.

(** * Sets of signs *)

Inductive signs := Signs (negative zero positive : bool).

Notation Positive := (Signs false false true).
Notation Negative := (Signs true false false).
Notation Zero := (Signs false true false).
Notation Nonnegative := (Signs false true true).
Notation Nonpositive := (Signs true true false).
Notation Nonzero := (Signs true false true).
Notation Unsigned := (Signs true true true).
Notation Signless := (Signs false false false).

Definition has (s : signs) (x : R) : Prop :=
  match s with
  | Positive => 0 < x | Negative => x < 0 | Zero => x = 0
  | Nonnegative => 0 <= x | Nonpositive => x <= 0 | Nonzero => x < 0 \/ 0 < x
  | Unsigned => True | Signless => False
  end.

Definition other_signs '(Signs n z p) := Signs (negb n) (negb z) (negb p).
Definition common_signs '(Signs n z p) '(Signs n' z' p') := Signs (n && n') (z && z') (p && p').
Definition among '(Signs n z p) '(Signs n' z' p') := implb n n' && implb z z' && implb p p'.
Definition opposite_signs '(Signs n z p) := Signs p z n.
Definition magnitude_signs '(Signs n z p) := Signs false z (n || p).

Definition sum_signs '(Signs n z p) '(Signs n' z' p') :=
  Signs (n || n') (z && z' || n && p' || p && n') (p || p').

Definition product_signs '(Signs n z p) '(Signs n' z' p') :=
  Signs (n && p' || p && n') (z || z') (p && p' || n && n').

Ltac each_sign := repeat match goal with s : signs |- _ => destruct s as [[] [] []] end; simpl.

Lemma has_other s x : has (other_signs s) x <-> ~ has s x.
Proof. each_sign; lra. Qed.

Lemma has_common s t x : has s x -> has t x -> has (common_signs s t) x.
Proof. each_sign; auto; lra. Qed.

Lemma has_among s t x : among s t = true -> has s x -> has t x.
Proof. each_sign; try easy; intros _; lra. Qed.

Lemma has_opposite s x : has s x -> has (opposite_signs s) (- x).
Proof. each_sign; lra. Qed.

Lemma has_magnitude s x : has s x -> has (magnitude_signs s) (Rabs x).
Proof. unfold Rabs. destruct Rcase_abs; each_sign; lra. Qed.

Lemma has_sum s t x y : has s x -> has t y -> has (sum_signs s t) (x + y).
Proof. each_sign; auto; lra. Qed.

Lemma has_product s t x y : has s x -> has t y -> has (product_signs s t) (x * y).
Proof. each_sign; try easy; intros; subst; nra. Qed.

Lemma has_inverse s x : has s x -> has s (/ x).
Proof.
  destruct (Rtotal_order x 0) as [sign | [-> | sign]]; [ | now rewrite Rinv_0 | ].
  - pose proof (Rinv_lt_0_compat x sign). each_sign; lra.
  - pose proof (Rinv_0_lt_compat x sign). each_sign; lra.
Qed.

Lemma has_square s x : has s x -> has (magnitude_signs s) (x * x).
Proof. each_sign; try easy; intros; subst; nra. Qed.

Fixpoint power_signs (s : signs) (n : nat) : signs :=
  match n with
  | O => Positive
  | 1%nat => s
  | S (S n) => product_signs (magnitude_signs s) (power_signs s n)
  end.

Lemma has_power s x n : has s x -> has (power_signs s n) (x ^ n).
Proof.
  intros base. enough (has (power_signs s n) (x ^ n) /\ has (power_signs s (S n)) (x ^ S n)) by easy.
  induction n as [ | n [IH ?]]; split; auto.
  - apply Rlt_0_1.
  - now rewrite pow_1.
  - cbn [pow power_signs]. rewrite <- Rmult_assoc. auto using has_product, has_square.
Qed.

(** * Conditions *)

Inductive condition :=
| Always | Never
| Is (e : expr) (s : signs)
| Rewrites (from to : expr) | Differs (from to : expr)
| All (a b : condition) | Any (a b : condition).

Fixpoint true_at (p : point) (c : condition) : Prop :=
  match c with
  | Always => True
  | Never => False
  | Is e s => has s (eval p e)
  | Rewrites a b => eval p a = eval p b
  | Differs a b => eval p a <> eval p b
  | All a b => true_at p a /\ true_at p b
  | Any a b => true_at p a \/ true_at p b
  end.

Fixpoint denial (c : condition) : condition :=
  match c with
  | Always => Never
  | Never => Always
  | Is e s => Is e (other_signs s)
  | Rewrites a b => Differs a b
  | Differs a b => Rewrites a b
  | All a b => Any (denial a) (denial b)
  | Any a b => All (denial a) (denial b)
  end.

Lemma true_at_denial p c : true_at p (denial c) <-> ~ true_at p c.
Proof. induction c; simpl; try apply has_other; tauto. Qed.

Fixpoint with_expressions (change : expr -> expr) (c : condition) : condition :=
  match c with
  | Is e s => Is (change e) s
  | Rewrites a b => Rewrites (change a) (change b)
  | Differs a b => Differs (change a) (change b)
  | All a b => All (with_expressions change a) (with_expressions change b)
  | Any a b => Any (with_expressions change a) (with_expressions change b)
  | _ => c
  end.

Definition instance (by' : nat -> expr) := with_expressions (replace by').

Lemma true_at_instance p by' c : true_at p (instance by' c) <-> true_at (fun i => eval p (by' i)) c.
Proof. unfold instance. induction c; simpl; rewrite ?eval_replace; tauto. Qed.

Fixpoint speaks_of (chosen : nat -> bool) (c : condition) : bool :=
  match c with
  | Is e _ => mentions chosen e
  | Rewrites a b | Differs a b => mentions chosen (a - b)
  | All a b | Any a b => speaks_of chosen a ||| speaks_of chosen b
  | _ => false
  end.

Lemma true_at_unmentioned chosen p q c :
  agree_but chosen p q -> speaks_of chosen c = false -> true_at p c -> true_at q c.
Proof.
  intros agree. pose proof (fun e => eval_unmentioned chosen p q e agree) as same.
  induction c as [ | | e s | a b | a b | a ? b ? | a ? b ?]; simpl; auto.
  - intros ?. now rewrite same.
  - destruct (mentions chosen a) eqn:?; [easy | intros ?; now rewrite !same].
  - destruct (mentions chosen a) eqn:?; [easy | intros ?; now rewrite !same].
  - destruct (speaks_of chosen a); [easy | tauto].
  - destruct (speaks_of chosen a); [easy | tauto].
Qed.

Lemma true_at_alike p q c : (forall i, p i = q i) -> true_at p c -> true_at q c.
Proof. intros same. induction c; simpl; rewrite ?(eval_alike p q _ same); tauto. Qed.

Fixpoint same_condition (c d : condition) : bool :=
  match c, d with
  | Always, Always | Never, Never => true
  | Is e s, Is f t => among s t &&& among t s &&& alike e f
  | All a b, All e f | Any a b, Any e f => same_condition a e &&& same_condition b f
  | _, _ => false
  end.

Lemma same_condition_sound p c : forall d, same_condition c d = true -> true_at p c -> true_at p d.
Proof.
  induction c; intros []; simpl; try easy; intros ?; split_tests;
    repeat match goal with same : alike _ _ = true |- _ => apply alike_equal in same as -> end;
    [now apply has_among | intuition .. ].
Qed.

Declare Scope condition_scope.
Delimit Scope condition_scope with condition.
Bind Scope condition_scope with condition.

Notation "e 'IS' s" := (Is e s) (at level 70) : condition_scope.
Infix "~>" := Rewrites (at level 70) : condition_scope.
Infix "/\" := All : condition_scope.
Infix "\/" := Any : condition_scope.

(** * The signs of an expression, from those of its parts and from facts about these very parts *)

Definition stated_signs (facts : list condition) (e : expr) (known : signs) : signs :=
  fold_right (fun c s => match c with Is f t => if alike e f then common_signs t s else s | _ =>
    s end) known facts.

Fixpoint signs_of (facts : list condition) (e : expr) : signs :=
  stated_signs facts e
    match e with
    | Int k => match k with Z0 => Zero | Zpos _ => Positive | Zneg _ => Negative end
    | Size n => match n with O => Zero | _ => Positive end
    | Call Opp a => opposite_signs (signs_of facts a)
    | Call (Inv | Kept) a => signs_of facts a
    | Call Abs a => magnitude_signs (signs_of facts a)
    | Call (Pow n) a => power_signs (signs_of facts a) n
    | Call Exp _ | Op Rpow _ _ => Positive
    | Op Add a b => sum_signs (signs_of facts a) (signs_of facts b)
    | Op Sub a b => sum_signs (signs_of facts a) (opposite_signs (signs_of facts b))
    | Op (Mul | Div) a b => product_signs (signs_of facts a) (signs_of facts b)
    | _ => Unsigned
    end.

Definition evidently (facts : list condition) (e : expr) (s : signs) := among (signs_of facts e) s.

Section Soundness.
  Variables (p : point) (facts : list condition).
  Hypothesis given : Forall (true_at p) facts.

  Lemma stated_signs_sound e known : has known (eval p e) -> has (stated_signs facts e known) (eval p e).
  Proof.
    intros ?. induction given as [ | [ | | f | | | | ]]; simpl; auto.
    destruct (alike e f) eqn:same; auto. apply alike_equal in same as ->. auto using has_common.
  Qed.

  Lemma signs_of_sound e : has (signs_of facts e) (eval p e).
  Proof.
    induction e as [[] | [ | n] | | [] | []]; apply stated_signs_sound; cbn [eval]; unfold Rminus, Rdiv;
      auto using has_opposite, has_inverse, has_magnitude, has_power, has_sum, has_product;
      try easy; try apply exp_pos; try now apply IZR_lt.
    apply lt_0_INR. lia.
  Qed.

  Lemma evidently_sound e s : evidently facts e s = true -> has s (eval p e).
  Proof. intros within. exact (has_among _ _ _ within (signs_of_sound e)). Qed.
End Soundness.
