(** What the checker knows of exp, ln and the like. *)

From Coq Require Import Lra.
From Boltzcheck Require Export Fractions.
Local Open Scope R_scope.

(** * Functions of products *)

(** The log of the magnitude of a product, as a sum. *)
Fixpoint log_of_product (e : expr) : expr :=
  match e with
  | Int (1 | -1) => 0
  | Call (Opp | Abs) a => log_of_product a
  | Call Inv a => - log_of_product a
  | Call Exp a => a
  | Call (Pow (S _ as n)) a => Size n * log_of_product a
  | Op Mul a b => log_of_product a + log_of_product b
  | Op Div a b => log_of_product a - log_of_product b
  | _ => LN (ABS e)
  end.

Lemma log_of_product_sound p e : eval p e <> 0 -> eval p (log_of_product e) = ln (Rabs (eval p e)).
Proof.
  assert (inverse : forall x, / x <> 0 -> x <> 0) by (intros x ? ->; now rewrite Rinv_0 in *).
  assert (of_inverse : forall x, x <> 0 -> ln (Rabs (/ x)) = - ln (Rabs x)).
  { intros. now rewrite Rabs_inv, ln_Rinv by now apply Rabs_pos_lt. }
  assert (of_product : forall x y, x <> 0 -> y <> 0 -> ln (Rabs (x * y)) = ln (Rabs x) + ln (Rabs y)).
  { intros. now rewrite Rabs_mult, ln_mult by now apply Rabs_pos_lt. }
  induction e as [[ | [] | []] | | | [ | | | | | | [ | n] | ] | []]; try easy; cbn [log_of_product eval];
    intros nonzero.
  - now rewrite Rabs_R1, ln_1.
  - now rewrite (Rabs_Ropp 1 : Rabs (-1) = _), Rabs_R1, ln_1.
  - rewrite Rabs_Ropp. apply IHe. lra.
  - now rewrite of_inverse, IHe by auto.
  - now rewrite Rabs_pos_eq, ln_exp by apply Rlt_le, exp_pos.
  - rewrite Rabs_Rabsolu. apply IHe. intros zero. now rewrite zero, Rabs_R0 in nonzero.
  - assert (eval p e <> 0) by (simpl in nonzero; nra).
    now rewrite <- RPow_abs, ln_pow, IHe by auto using Rabs_pos_lt.
  - apply Rmult_neq_0_reg in nonzero as []. now rewrite of_product, IHe1, IHe2.
  - apply Rmult_neq_0_reg in nonzero as []. unfold Rdiv. now rewrite of_product, of_inverse, IHe1, IHe2 by auto.
Qed.

(** The magnitude of a product, as a product. *)
Fixpoint magnitude_of_product (facts : list condition) (e : expr) : expr :=
  match e with
  | Call Opp a => magnitude_of_product facts a
  | Call (Pow n) a => if Nat.even n then e else magnitude_of_product facts a * a ^ pred n
  | Op Mul a b => magnitude_of_product facts a * magnitude_of_product facts b
  | Call Inv a => magnitude_of_product facts a * (/ a) ^ 2
  | _ => if evidently facts e Nonnegative then e else if evidently facts e Nonpositive then - e else ABS e
  end.

Lemma even_power_magnitude x n : Nat.even n = true -> Rabs (x ^ n) = x ^ n.
Proof. intros [k ->]%Nat.even_spec. rewrite pow_mult. apply Rabs_pos_eq, pow_le, pow2_ge_0. Qed.

Lemma magnitude_of_product_sound p facts e :
  Forall (true_at p) facts -> eval p (magnitude_of_product facts e) = Rabs (eval p e).
Proof.
  intros given.
  assert (factor : forall e, eval p (if evidently facts e Nonnegative then e
                                     else if evidently facts e Nonpositive then - e else ABS e) =
                             Rabs (eval p e)).
  { intros f. destruct (evidently _ _ _) eqn:up; [now apply (evidently_sound p), Rabs_pos_eq in up | ].
    destruct (evidently _ _ Nonpositive) eqn:down; [now apply (evidently_sound p), Rabs_left1 in down | easy]. }
  induction e as [ | | | [ | | | | | | n | ] | []]; try apply factor; cbn [magnitude_of_product].
  - simpl. now rewrite Rabs_Ropp.
  - cbn [eval]. rewrite IHe, <- (pow2_abs (/ _)), Rabs_inv.
    destruct (Req_dec (Rabs (eval p e)) 0) as [-> | ]; [rewrite Rinv_0; ring | now field].
  - destruct (Nat.even n) eqn:even; [now apply eq_sym, even_power_magnitude | ].
    destruct n as [ | n]; [easy | ]. rewrite Nat.even_succ, <- Nat.negb_even in even.
    simpl. now rewrite IHe, Rabs_mult, even_power_magnitude by now apply negb_false_iff.
  - simpl. now rewrite Rabs_mult, IHe1, IHe2.
Qed.

(** Whether [call] is [result]. For exp and a power, [product] is the result, and for ln and a magnitude the
    argument. *)
Definition evaluates (facts : list condition) (product call result : expr) : bool :=
  let identical := identical facts in
  match call with
  | Call Inv a => identical (a * result)%expr 1%expr
  | Call (Exp | Pow _) _ =>
      evidently facts call Positive &&& evidently facts product Positive
      &&& identical (log_of_product call) (log_of_product product) &&& identical product result
  | Call Ln a => evidently facts a Positive &&& identical a product &&& identical (log_of_product product) result
  | Call Abs a => identical a product &&& identical (magnitude_of_product facts product) result
  | Call Sqrt a =>
      if evidently facts a Zero then identical 0%expr result
      else evidently facts a Positive &&& identical (EXP (LN a / 2)) result
  | Op Rpow a b => identical (EXP (b * LN a)) result
  | Op Max a b => identical ((a + b + ABS (a - b)) / 2)%expr result
  | Op Min a b => identical ((a + b - ABS (a - b)) / 2)%expr result
  | _ => false
  end.

Lemma evaluates_sound p facts product call result :
  Forall (true_at p) facts -> evaluates facts product call result = true -> eval p call = eval p result.
Proof.
  intros given.
  assert (by_logs : evidently facts call Positive &&& evidently facts product Positive
                    &&& identical facts (log_of_product call) (log_of_product product)
                    &&& identical facts product result = true -> eval p call = eval p result).
  { intros [[[left right]%both_true logs]%both_true same]%both_true.
    apply (evidently_sound p _ given) in left, right. apply (identical_sound p _ _ _ given) in logs, same.
    rewrite <- same.
    cbn [has] in *. rewrite !log_of_product_sound, !Rabs_pos_eq in logs by lra. now apply ln_inv. }
  destruct call as [ | | | [] a | [] a b]; try exact by_logs; clear by_logs; try easy; cbn [evaluates].
  4: destruct (evidently facts a Zero) eqn:zero.
  all: intros tests; split_tests;
    repeat match goal with
    | test : identical _ _ _ = true |- _ => apply (identical_sound p _ _ _ given) in test
    | test : evidently _ _ _ = true |- _ => apply (evidently_sound p _ given) in test
    end;
    cbn [eval has] in *; rewrite ?magnitude_of_product_sound, ?log_of_product_sound in * by (easy || lra).
  - rewrite <- (Rmult_1_r (/ _)), <- tests. field. nra.
  - rewrite <- (Rabs_pos_eq (eval p a)) by lra. congruence.
  - congruence.
  - now rewrite zero, sqrt_0.
  - rewrite <- Rpower_sqrt by easy. unfold Rpower. now rewrite Rmult_comm.
  - unfold Rmin, Rabs in *. destruct Rle_dec, Rcase_abs; lra.
  - unfold Rmax, Rabs in *. destruct Rle_dec, Rcase_abs; lra.
  - easy.
Qed.

(** * Theorems that a proof can use *)

Record theorem := { statement : condition; valid : forall p, true_at p statement }.

Local Notation x := (Var 0).

Definition tangent : theorem.
  refine {| statement := EXP x - (1 + x) IS Nonnegative /\ (x IS Zero \/ EXP x - (1 + x) IS Positive) |}.
  abstract (intros p; simpl; pose proof (exp_ineq1_le (p O)); pose proof (exp_ineq1 (p O)); lra).
Defined.

Lemma exp_keeps_signs y : y < 0 /\ exp y < 1 \/ y = 0 /\ exp y = 1 \/ 0 < y /\ 1 < exp y.
Proof. rewrite <- exp_0. destruct (Rtotal_order y 0) as [ | [-> | ]]; auto using exp_increasing. Qed.

Definition exp_sign (s : signs) : theorem.
  refine {| statement := x IS other_signs s \/ EXP x - 1 IS s |}.
  abstract (intros p; pose proof (exp_keeps_signs (p O)); each_sign; lra).
Defined.

Definition log_sign (s : signs) : theorem.
  refine {| statement := x IS Nonpositive \/ x - 1 IS other_signs s \/ LN x IS s |}.
  abstract (intros p; pose proof (exp_keeps_signs (ln (p O))); pose proof (exp_ln (p O)); each_sign; lra).
Defined.

Definition magnitude_bounds : theorem.
  refine {| statement := ABS x + x IS Nonnegative /\ ABS x - x IS Nonnegative |}.
  abstract (intros p; simpl; unfold Rabs; destruct Rcase_abs; lra).
Defined.

Definition magnitude_square : theorem.
  refine {| statement := ABS x ^ 2 - x ^ 2 IS Zero |}.
  abstract (intros p; simpl; unfold Rabs; destruct Rcase_abs; lra).
Defined.

Definition kept_value : theorem.
  refine {| statement := x - KEPT x IS Zero |}.
  abstract (intros p; simpl; lra).
Defined.
