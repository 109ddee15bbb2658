(** Interval arithmetic in rationals. It rests on nothing but the tangent of exp at 0. *)

From Coq Require Import QArith Qreals Qround Lia Lra.
From Boltzcheck Require Export Signs.
From Boltzcheck Require Constants.
Local Open Scope R_scope.

(** [None] is an end at infinity. *)
Definition range := (option Q * option Q)%type.
Definition whole_line : range := (None, None).

Definition over (lo : option Q) (x : R) : Prop := match lo with Some q => Q2R q <= x | None => True end.
Definition under (hi : option Q) (x : R) : Prop := match hi with Some q => x <= Q2R q | None => True end.
Definition holds_number (r : range) (x : R) : Prop := over (fst r) x /\ under (snd r) x.

Definition least (a b : Q) := if Qle_bool a b then a else b.
Definition most (a b : Q) := if Qle_bool a b then b else a.

Ltac as_reals :=
  unfold Qminus in *;
  rewrite ?Q2R_plus, ?Q2R_mult, ?Q2R_opp, ?Constants.Q2R_inverse, ?Constants.Q2R_whole,
          ?RMicromega.Q2R_0, ?RMicromega.Q2R_1 in *.
Ltac by_order :=
  repeat match goal with |- context [Qle_bool ?a ?b] =>
    lazymatch constr:((a, b)) with
    | context [Qle_bool] => fail
    | _ => destruct (Constants.compare_rationals a b)
    end
  end.

Lemma least_value a b : Q2R (least a b) = Rmin (Q2R a) (Q2R b).
Proof. unfold least, Rmin. by_order; destruct Rle_dec; lra. Qed.

Lemma most_value a b : Q2R (most a b) = Rmax (Q2R a) (Q2R b).
Proof. unfold most, Rmax. by_order; destruct Rle_dec; lra. Qed.

Definition at_both (f : Q -> Q -> Q) (a b : option Q) :=
  match a, b with Some a, Some b => Some (f a b) | _, _ => None end.
Definition at_end (f : Q -> option Q) (a : option Q) := match a with Some a => f a | None => None end.
Definition is_over_zero (lo : option Q) := match lo with Some q => negb (Qle_bool q 0) | None => false end.
Definition is_from_zero (lo : option Q) := match lo with Some q => Qle_bool 0 q | None => false end.

Definition negated '((lo, hi) : range) : range := (option_map Qopp hi, option_map Qopp lo).
Definition added '((a, b) : range) '((c, d) : range) : range := (at_both Qplus a c, at_both Qplus b d).

(** [f] for a range on the right of 0, and for one on the left by symmetry. *)
Definition oddly (is_right : option Q -> bool) (f : range -> range) (r : range) : range :=
  if is_right (fst r) then f r else if is_right (fst (negated r)) then negated (f (negated r)) else whole_line.

Definition multiplied (r s : range) : range :=
  match r, s with
  | (Some a, Some b), (Some c, Some d) =>
      let '(ac, ad, bc, bd) := (a * c, a * d, b * c, b * d)%Q in
      (Some (least (least ac ad) (least bc bd)), Some (most (most ac ad) (most bc bd)))
  | _, _ => oddly is_from_zero (fun r => oddly is_from_zero (fun s => (at_both Qmult (fst r) (fst s), None)) s) r
  end.

Definition inverted : range -> range :=
  oddly is_over_zero (fun '(lo, hi) => (Some match hi with Some q => / q | None => 0 end%Q, option_map Qinv lo)).

Definition magnitudes (r : range) : range :=
  if is_from_zero (fst r) then r
  else if is_from_zero (fst (negated r)) then negated r else (Some 0%Q, at_both most (snd (negated r)) (snd r)).

Lemma over_zero lo x : is_over_zero lo = true -> over lo x -> exists q, lo = Some q /\ 0 < Q2R q <= x.
Proof. destruct lo as [q | ]; [simpl; by_order; as_reals; eauto | ]; easy. Qed.

Lemma from_zero lo x : is_from_zero lo = true -> over lo x -> exists q, lo = Some q /\ 0 <= Q2R q <= x.
Proof. destruct lo as [q | ]; [simpl; by_order; as_reals; eauto | ]; easy. Qed.

Lemma negated_sound r x : holds_number r x -> holds_number (negated r) (- x).
Proof. destruct r as [[] []]; unfold holds_number; simpl; as_reals; lra. Qed.

Lemma added_sound r s x y : holds_number r x -> holds_number s y -> holds_number (added r s) (x + y).
Proof. destruct r as [[] []], s as [[] []]; unfold holds_number; simpl; as_reals; lra. Qed.

Lemma oddly_sound is_right f (g : R -> R) r x :
  g (- x) = - g x -> (forall r x, is_right (fst r) = true -> holds_number r x -> holds_number (f r) (g x)) ->
  holds_number r x -> holds_number (oddly is_right f r) (g x).
Proof.
  intros odd right within. unfold oddly. destruct (is_right (fst r)) eqn:?; [auto | ].
  destruct (is_right (fst (negated r))) eqn:?; [ | easy].
  rewrite <- (Ropp_involutive (g x)), <- odd. auto using negated_sound.
Qed.

Lemma between_multiples a b x y : a <= x <= b -> Rmin (y * a) (y * b) <= y * x <= Rmax (y * a) (y * b).
Proof. intros ?. unfold Rmin, Rmax. destruct Rle_dec, (Rle_dec 0 y); nra. Qed.

Lemma multiplied_sound r s x y : holds_number r x -> holds_number s y -> holds_number (multiplied r s) (x * y).
Proof.
  intros first second.
  assert (unbounded : holds_number (oddly is_from_zero (fun r =>
                        oddly is_from_zero (fun s => (at_both Qmult (fst r) (fst s), None)) s) r) (x * y)).
  { apply (oddly_sound _ _ (fun x => x * y)); [ring | | easy]. intros r' u left [?%from_zero _]; [ | easy].
    apply (oddly_sound _ _ (Rmult u)); [ring | | easy]. intros s' v right [?%from_zero _]; [ | easy].
    repeat match goal with found : exists _, _ |- _ => destruct found as (? & -> & ?) end.
    split; simpl; as_reals; nra. }
  destruct r as [[a | ] [b | ]], s as [[c | ] [d | ]]; try exact unbounded. clear unbounded.
  unfold holds_number in *. simpl in *. rewrite !least_value, !most_value. as_reals.
  pose proof (between_multiples _ _ _ y first) as middle. rewrite !(Rmult_comm y) in middle.
  destruct (between_multiples _ _ _ (Q2R a) second) as [left_lo left_hi].
  destruct (between_multiples _ _ _ (Q2R b) second) as [right_lo right_hi].
  revert middle left_lo left_hi right_lo right_hi. generalize (Rmin (Q2R a * Q2R c) (Q2R a * Q2R d)),
    (Rmin (Q2R b * Q2R c) (Q2R b * Q2R d)), (Rmax (Q2R a * Q2R c) (Q2R a * Q2R d)),
    (Rmax (Q2R b * Q2R c) (Q2R b * Q2R d)).
  intros ? ? ? ?. unfold Rmin, Rmax. repeat destruct Rle_dec; lra.
Qed.

Lemma inverted_sound r x : holds_number r x -> holds_number (inverted r) (/ x).
Proof.
  apply (oddly_sound _ _ Rinv); [apply Rinv_opp | ]. intros [lo hi] y right [low high]. simpl in *.
  destruct (over_zero _ _ right low) as (q & -> & ?).
  split; [destruct hi | ]; simpl in *; as_reals; try (apply Rinv_le_contravar; lra).
  apply Rlt_le, Rinv_0_lt_compat. lra.
Qed.

Lemma magnitudes_sound r x : holds_number r x -> holds_number (magnitudes r) (Rabs x).
Proof.
  intros within. pose proof (negated_sound _ _ within) as mirrored. unfold magnitudes.
  destruct (is_from_zero (fst r)) eqn:right.
  { destruct (from_zero _ _ right (proj1 within)) as (? & _ & ?). now rewrite Rabs_pos_eq by lra. }
  destruct (is_from_zero (fst (negated r))) eqn:left.
  { destruct (from_zero _ _ left (proj1 mirrored)) as (? & _ & ?). now rewrite Rabs_left1 by lra. }
  destruct within as [_ high], mirrored as [_ low]. split; simpl; [as_reals; apply Rabs_pos | ].
  destruct (snd (negated r)), (snd r); try easy. simpl in *. rewrite most_value.
  unfold Rabs, Rmax. destruct Rcase_abs, Rle_dec; lra.
Qed.

Section AtOnePrecision.
  (** An argument of exp or ln is halved this often, and numbers keep twice as many binary places. *)
  Variable halvings : nat.
  Let parts : positive := Pos.shiftl_nat 1 halvings.
  Let unit : positive := Pos.shiftl_nat parts halvings.

  Definition rounded (q : Q) : Q := Qfloor (inject_Z (Zpos unit) * q) # unit.

  Lemma rounded_down q : Q2R (rounded q) <= Q2R q.
  Proof.
    pose proof (Qle_Rle _ _ (Qfloor_le (inject_Z (Zpos unit) * q))).
    assert (0 < IZR (Zpos unit)) by now apply IZR_lt.
    unfold rounded. unfold Q2R at 1. cbn [Qnum Qden]. as_reals.
    apply (Rmult_le_reg_r (IZR (Zpos unit))); [easy | ]. rewrite Rmult_assoc, Rinv_l; lra.
  Qed.

  Definition outward '((lo, hi) : range) : range :=
    (option_map rounded lo, option_map (fun q => - rounded (- q))%Q hi).

  Lemma outward_sound r x : holds_number r x -> holds_number (outward r) x.
  Proof.
    destruct r as [lo hi]. intros [low high]. split; [destruct lo as [q | ] | destruct hi as [q | ]]; try easy.
    - pose proof (rounded_down q). simpl in *. lra.
    - pose proof (rounded_down (- q)). simpl in *. as_reals. lra.
  Qed.

  Fixpoint exp_by_squaring (steps : nat) (q : Q) : Q :=
    match steps with
    | O => rounded (1 + q)
    | S steps => let root := most 0 (exp_by_squaring steps (q * (1 # 2))) in rounded (root * root)
    end.

  Definition exp_below (q : Q) : Q := exp_by_squaring halvings (least q (inject_Z 256)).

  Lemma exp_grows x y : x <= y -> exp x <= exp y.
  Proof. intros [?%exp_increasing | ->]; lra. Qed.

  Lemma exp_below_sound q x : Q2R q <= x -> Q2R (exp_below q) <= exp x.
  Proof.
    intros low. unfold exp_below. pose proof (Rmin_l (Q2R q) (Q2R (inject_Z 256))) as capped.
    rewrite <- least_value in capped.
    apply (Rle_trans _ (exp (Q2R (least q (inject_Z 256))))); [ | apply exp_grows; lra].
    generalize (least q (inject_Z 256)). generalize halvings at 1 as n. clear low capped.
    induction n as [ | n IH]; intros y; cbn [exp_by_squaring]; eapply Rle_trans; try apply rounded_down.
    - as_reals. apply exp_ineq1_le.
    - specialize (IH (y * (1 # 2))%Q). rewrite Q2R_mult, most_value. as_reals.
      replace (Q2R y) with (Q2R y * Q2R (1 # 2) + Q2R y * Q2R (1 # 2)) by (unfold Q2R at 2 4; simpl; lra).
      rewrite exp_plus. pose proof (exp_pos (Q2R y * Q2R (1 # 2))). unfold Rmax. destruct Rle_dec; nra.
  Qed.

  Definition exponentials '((lo, hi) : range) : range :=
    (Some match lo with Some q => exp_below q | None => 0%Q end,
     at_end (fun q =>
       let inverse := exp_below (- q) in if Qle_bool inverse 0 then None else Some (/ inverse)%Q) hi).

  Lemma exponentials_sound r x : holds_number r x -> holds_number (exponentials r) (exp x).
  Proof.
    destruct r as [lo hi]. intros [low high]. split; [destruct lo | destruct hi as [q | ]]; simpl in *; try easy.
    - now apply exp_below_sound.
    - as_reals. apply Rlt_le, exp_pos.
    - by_order; [easy | ]. simpl. as_reals. rewrite <- (Ropp_involutive x), exp_Ropp.
      apply Rinv_le_contravar, exp_below_sound; as_reals; lra.
  Qed.

  (** A guess at the square root, which is checked. *)
  Definition root_below (q : Q) : Q := Z.sqrt (Qfloor (inject_Z (Zpos (unit * unit)) * q)) # unit.

  Fixpoint ln_by_roots (steps : nat) (q : Q) : option Q :=
    if Qle_bool q 0 then None else
    match steps with
    | O => Some (1 - / q)%Q
    | S steps => let root := root_below q in
                 if Qle_bool (root * root) q then option_map (fun l => inject_Z 2 * l)%Q
                   (ln_by_roots steps root) else None
    end.

  Lemma ln_grows x y : 0 < x <= y -> ln x <= ln y.
  Proof. intros [? [?%ln_increasing | ->]]; lra. Qed.

  Lemma ln_by_roots_sound steps : forall q l, ln_by_roots steps q = Some l -> 0 < Q2R q /\ Q2R l <= ln (Q2R q).
  Proof.
    induction steps as [ | steps IH]; intros q l; cbn [ln_by_roots]; by_order; try easy.
    - intros [= <-]. as_reals. pose proof (exp_ineq1_le (- ln (Q2R q))) as tangent.
      rewrite exp_Ropp, exp_ln in tangent; lra.
    - destruct (ln_by_roots steps _) eqn:inner; [apply IH in inner as [] | easy]. intros [= <-]. as_reals.
      pose proof (ln_grows (Q2R (root_below q) * Q2R (root_below q)) (Q2R q) ltac:(nra)) as order.
      rewrite ln_mult in order; lra.
  Qed.

  Definition logarithms '((lo, hi) : range) : range :=
    if is_over_zero lo
    then (at_end (ln_by_roots halvings) lo, at_end (fun q => option_map Qopp (ln_by_roots halvings (/ q))) hi)
    else whole_line.

  Lemma logarithms_sound r x : holds_number r x -> holds_number (logarithms r) (ln x).
  Proof.
    destruct r as [lo hi]. intros [low high]. simpl in *. destruct (is_over_zero lo) eqn:right; [ | easy].
    destruct (over_zero _ _ right low) as (a & -> & ?). split; [ | destruct hi as [b | ]; [ | easy]]; simpl in *.
    all: destruct (ln_by_roots _ _) eqn:found; [apply ln_by_roots_sound in found as [] | easy]; simpl; as_reals.
    - pose proof (ln_grows (Q2R a) x). lra.
    - pose proof (ln_grows x (Q2R b)). rewrite ln_Rinv in *; lra.
  Qed.

  Definition exactly (k : Z) : range := (Some (inject_Z k), Some (inject_Z k)).

  Lemma exactly_sound k : holds_number (exactly k) (IZR k).
  Proof. split; simpl; as_reals; lra. Qed.

  Fixpoint range_of (box : nat -> range) (e : expr) : range :=
    match e with
    | Int k => exactly k
    | Size n => exactly (Z.of_nat n)
    | Var i => box i
    | Call f a =>
        let r := range_of box a in
        match f with
        | Opp => negated r
        | Inv => outward (inverted r)
        | Exp => outward (exponentials r)
        | Ln => outward (logarithms r)
        | Abs => magnitudes r
        | Pow n => let base := if Nat.even n then magnitudes r else r in
                   Nat.iter n (fun power => outward (multiplied base power)) (exactly 1)
        | Kept => r
        | Sqrt => whole_line
        end
    | Op o a b =>
        let r := range_of box a in
        let s := range_of box b in
        outward match o with
        | Add => added r s | Sub => added r (negated s)
        | Mul => multiplied r s | Div => multiplied r (inverted s)
        | _ => whole_line
        end
    end.

  Definition in_box (p : point) (box : nat -> range) := forall i, holds_number (box i) (p i).

  Lemma range_of_sound p box e : in_box p box -> holds_number (range_of box e) (eval p e).
  Proof.
    intros inside.
    assert (power : forall r x n, holds_number r x ->
                    holds_number (Nat.iter n (fun s => outward (multiplied r s)) (exactly 1)) (x ^ n)).
    { induction n; intros ?; [apply exactly_sound | apply outward_sound, multiplied_sound; auto]. }
    induction e as [ | | | [ | | | | | | n | ] | []]; cbn [range_of eval]; rewrite ?INR_IZR_INZ;
      unfold Rminus, Rdiv;
      auto using exactly_sound, outward_sound, negated_sound, added_sound, multiplied_sound, inverted_sound,
                 exponentials_sound, logarithms_sound, magnitudes_sound; try easy.
    destruct (Nat.even n) eqn:even; [ | auto]. apply Nat.even_spec in even as [k ->].
    rewrite pow_mult, <- pow2_abs, <- pow_mult. auto using magnitudes_sound.
  Qed.

  Definition signs_within (r : range) : signs :=
    let '(lo, hi) := (fst r, fst (negated r)) in
    Signs (negb (is_from_zero lo)) (negb (is_over_zero lo || is_over_zero hi)) (negb (is_from_zero hi)).

  Lemma signs_within_sound r x : holds_number r x -> has (signs_within r) x.
  Proof. destruct r as [[] []]; unfold holds_number, signs_within; simpl; by_order; simpl; as_reals; lra. Qed.

  Inductive cuts := Piece | Cut (i : nat) (place : Q) (lower upper : cuts).

  Definition with_side (box : nat -> range) (i : nat) (r : range) (j : nat) := if Nat.eqb i j then r else box j.

  Lemma with_side_sound p box i r : in_box p box -> holds_number r (p i) -> in_box p (with_side box i r).
  Proof. intros ? ? j. unfold with_side. now destruct (Nat.eqb_spec i j) as [<- | ]. Qed.

  (** Whether on each piece one of the facts is false. *)
  Fixpoint excludes (facts : list condition) (box : nat -> range) (pieces : cuts) : bool :=
    match pieces with
    | Piece => fold_right (fun fact others =>
                 match fact with Is e s => among (signs_within (range_of box e)) (other_signs s) | _ => false end
                 ||| others) false facts
    | Cut i place lower upper =>
        excludes facts (with_side box i (fst (box i), Some place)) lower
        &&& excludes facts (with_side box i (Some place, snd (box i))) upper
    end.

  Lemma excludes_sound p facts pieces :
    Forall (true_at p) facts -> forall box, excludes facts box pieces = true -> ~ in_box p box.
  Proof.
    intros given. induction pieces as [ | i place ? lower ? upper]; cbn [excludes]; intros box excluded inside.
    - induction given as [ | fact ? holds]; [easy | ]. apply either_true in excluded as [ | ]; [ | auto].
      destruct fact as [ | | e s | | | | ]; try easy. apply (has_other s (eval p e)); [ | easy].
      eauto using has_among, signs_within_sound, range_of_sound.
    - apply both_true in excluded as [below above]. destruct (inside i), (Rle_dec (p i) (Q2R place)).
      + now apply (lower _ below), with_side_sound.
      + apply (upper _ above), with_side_sound; [easy | split; simpl; [lra | easy]].
  Qed.
End AtOnePrecision.

(** * A box, as a condition *)

Definition ratio (numerator : Z) (denominator : positive) : Q := numerator # denominator.

Inductive bound := From (i : nat) (q : Q) | Upto (i : nat) (q : Q).

Definition bounded (b : bound) : condition :=
  let beyond i q := (Var i - Int (Qnum q) / Int (Zpos (Qden q)))%expr in
  match b with From i q => beyond i q IS Nonnegative | Upto i q => beyond i q IS Nonpositive end.

Definition box_of : list bound -> nat -> range :=
  fold_right (fun b box => match b with
                           | From i q => with_side box i (Some q, snd (box i))
                           | Upto i q => with_side box i (fst (box i), Some q)
                           end) (fun _ => whole_line).

Lemma box_of_sound p bounds :
  true_at p (fold_right (fun b => All (bounded b)) Always bounds) -> in_box p (box_of bounds).
Proof.
  induction bounds as [ | b bounds IH]; [easy | ]. intros [holds others%IH].
  destruct b as [i q | i q]; apply with_side_sound; try easy; destruct (others i); split; try easy;
    simpl in *; unfold Q2R; lra.
Qed.
