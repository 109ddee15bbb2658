(** Decides identities between rational functions, after rewriting by equations that are facts.

    Unlike [field], it keeps each denominator as a factor with an exponent, so that it cancels, and it asks the
    facts for nothing but that these very denominators are not 0. *)

From Coq Require Import Lia Lra EnvRing.
From Boltzcheck Require Export Signs.
Local Open Scope R_scope.

(** * Rewriting: in one pass, from the top, and not within a divisor or a function's argument *)

Fixpoint rewriting (facts : list condition) (e : expr) : option expr :=
  match facts with
  | [] => None
  | Rewrites from to :: later => if alike e from then Some to else rewriting later e
  | _ :: later => rewriting later e
  end.

Fixpoint rewritten (facts : list condition) (e : expr) : expr :=
  match rewriting facts e with
  | Some result => result
  | None =>
      match e with
      | Size n => Int (Z.of_nat n)
      | Call ((Opp | Pow _) as f) a => Call f (rewritten facts a)
      | Op ((Add | Sub | Mul) as o) a b => Op o (rewritten facts a) (rewritten facts b)
      | Op Div a b => rewritten facts a * match rewriting facts (/ b) with Some r => r | None => / b end
      | _ => e
      end
  end.

Lemma rewriting_sound p facts e r : Forall (true_at p) facts -> rewriting facts e = Some r -> eval p r = eval p e.
Proof.
  induction 1 as [ | [ | | | from to | | | ]]; simpl; try easy.
  destruct (alike e from) eqn:same; [apply alike_equal in same as ->; now intros [= <-] | easy].
Qed.

Lemma rewritten_sound p facts e : Forall (true_at p) facts -> eval p (rewritten facts e) = eval p e.
Proof.
  intros given.
  induction e as [ | | | [] | []]; cbn [rewritten];
    (destruct (rewriting facts _) eqn:found; [now apply (rewriting_sound p facts) | clear found]);
    simpl; rewrite ?IHe, ?IHe1, ?IHe2; auto using INR_IZR_INZ.
  destruct (rewriting facts _) eqn:found; [now rewrite (rewriting_sound p _ _ _ given found) | easy].
Qed.

(** * Polynomials in numbered atoms *)

Notation polynomial := (Pol Z).
Definition plus_polynomial : polynomial -> polynomial -> polynomial := Padd 0%Z Z.add Z.eqb.
Definition times_polynomial : polynomial -> polynomial -> polynomial := Pmul 0%Z 1%Z Z.add Z.mul Z.eqb.
Definition polynomial_at : (positive -> R) -> polynomial -> R := Pphi Rplus Rmult IZR.

Section Polynomials.
  Let extensional := Eq_ext Rplus Rmult Ropp.
  Let almost_ring := Rth_ARth (Eqsth R) extensional RTheory.

  Lemma integers : ring_morph 0 1 Rplus Rmult Rminus Ropp eq 0%Z 1%Z Z.add Z.mul Z.sub Z.opp Z.eqb IZR.
  Proof. constructor; auto using plus_IZR, minus_IZR, mult_IZR, opp_IZR. now intros k l ->%Z.eqb_eq. Qed.

  Lemma at_plus x a b : polynomial_at x (plus_polynomial a b) = polynomial_at x a + polynomial_at x b.
  Proof. apply (Padd_ok (Eqsth R) extensional almost_ring integers). Qed.

  Lemma at_times x a b : polynomial_at x (times_polynomial a b) = polynomial_at x a * polynomial_at x b.
  Proof. apply (Pmul_ok (Eqsth R) extensional almost_ring integers). Qed.

  Lemma at_atom x i : polynomial_at x (mk_X 0%Z 1%Z i) = x i.
  Proof. symmetry. apply (mkX_ok (Eqsth R) extensional almost_ring integers). Qed.
End Polynomials.

Fixpoint times_power (base : polynomial) (n : nat) (a : polynomial) : polynomial :=
  match n with O => a | S n => times_power base n (times_polynomial base a) end.

Lemma at_times_power x base n : forall a,
  polynomial_at x (times_power base n a) = polynomial_at x base ^ n * polynomial_at x a.
Proof. induction n as [ | n IH]; intros a; simpl; rewrite ?IH, ?at_times; ring. Qed.

(** * Fractions: a polynomial, and an exponent for each of some divisors *)

Definition fraction := (polynomial * list Z)%type.

Fixpoint position (e : expr) (list : list expr) : option nat :=
  match list with
  | [] => None
  | first :: later => if alike e first then Some O else option_map S (position e later)
  end.

Lemma position_sound e list : forall i, position e list = Some i -> nth_error list i = Some e.
Proof.
  induction list as [ | first later IH]; simpl; [easy | ]. intros i.
  destruct (alike e first) eqn:same; [apply alike_equal in same as ->; now intros [= <-] | ].
  destruct (position e later); [intros [= <-]; now apply IH | easy].
Qed.

Fixpoint zip_exponents (f : Z -> Z -> Z) (divisors : list polynomial) (xs ys : list Z) : list Z :=
  match divisors with
  | [] => []
  | _ :: later => f (hd 0%Z xs) (hd 0%Z ys) :: zip_exponents f later (tl xs) (tl ys)
  end.

(** Multiplies by as much as the exponents [xs] exceed the exponents [ys]. *)
Fixpoint times_surplus (divisors : list polynomial) (xs ys : list Z) (a : polynomial) : polynomial :=
  match divisors with
  | [] => a
  | d :: later => times_power d (Z.to_nat (hd 0%Z xs - hd 0%Z ys)) (times_surplus later (tl xs) (tl ys) a)
  end.

Definition plus_fraction divisors '((a, xs) : fraction) '((b, ys) : fraction) : fraction :=
  (plus_polynomial (times_surplus divisors xs ys a) (times_surplus divisors ys xs b),
   zip_exponents Z.min divisors xs ys).

Definition times_fraction divisors '((a, xs) : fraction) '((b, ys) : fraction) : fraction :=
  (times_polynomial a b, zip_exponents Z.add divisors xs ys).

Definition whole (k : Z) : fraction := (Pc k, []).
Definition divisor_power (i : nat) (exponent : Z) : fraction := (Pc 1%Z, repeat 0%Z i ++ [exponent]).

Definition of_both {A} (f : A -> A -> A) (a b : option A) :=
  match a, b with Some a, Some b => Some (f a b) | _, _ => None end.

(** [divisors] are the polynomials of the expressions [below]. *)
Fixpoint fraction_of (atoms below : list expr) (divisors : list polynomial) (e : expr) : option fraction :=
  let recur := fraction_of atoms below divisors in
  let times := times_fraction divisors in
  let inverse b := option_map (fun i => divisor_power i (-1)) (position b below) in
  match position e below with
  | Some i => Some (divisor_power i 1)
  | None =>
      match e with
      | Int k => Some (whole k)
      | Call Opp a => option_map (times (whole (-1))) (recur a)
      | Call Inv b => inverse b
      | Call (Pow n) a => option_map (fun base => Nat.iter n (times base) (whole 1)) (recur a)
      | Op Add a b => of_both (plus_fraction divisors) (recur a) (recur b)
      | Op Sub a b => of_both (fun a b => plus_fraction divisors a (times (whole (-1)) b)) (recur a) (recur b)
      | Op Mul a b => of_both times (recur a) (recur b)
      | Op Div a b => of_both times (recur a) (inverse b)
      | _ => option_map (fun i => (mk_X 0%Z 1%Z (Pos.of_succ_nat i), [])) (position e atoms)
      end
  end.

Section Soundness.
  Variables (p : point) (atoms : list expr).
  Let x (i : positive) := eval p (nth (pred (Pos.to_nat i)) atoms 0%expr).

  Fixpoint scale (divisors : list polynomial) (xs : list Z) : R :=
    match divisors with
    | [] => 1
    | d :: later => powerRZ (polynomial_at x d) (hd 0%Z xs) * scale later (tl xs)
    end.

  Definition fraction_at divisors (a : fraction) : R := polynomial_at x (fst a) * scale divisors (snd a).

  Definition stand_for := Forall2 (fun e d => polynomial_at x d = eval p e /\ polynomial_at x d <> 0).

  Lemma scale_nothing divisors : scale divisors [] = 1.
  Proof. induction divisors as [ | d later IH]; simpl; rewrite ?IH; ring. Qed.

  Lemma at_whole divisors k : fraction_at divisors (whole k) = IZR k.
  Proof. unfold fraction_at. simpl. rewrite scale_nothing. ring. Qed.

  Variables (below : list expr) (divisors : list polynomial).
  Hypothesis divisors_fit : stand_for below divisors.

  Lemma at_divisor_power e i k :
    position e below = Some i -> fraction_at divisors (divisor_power i k) = powerRZ (eval p e) k.
  Proof.
    intros found%position_sound. unfold fraction_at. simpl. rewrite Rmult_1_l. revert i found.
    induction divisors_fit as [ | ? ? ? ? [same _] fit IH]; intros [ | i]; simpl; try easy.
    - intros [= ->]. rewrite scale_nothing, same. ring.
    - intros ->%(IH fit). ring.
  Qed.

  Lemma at_times_fraction a b :
    fraction_at divisors (times_fraction divisors a b) = fraction_at divisors a * fraction_at divisors b.
  Proof.
    destruct a as [a xs], b as [b ys]. unfold fraction_at. simpl. rewrite at_times.
    enough (scale divisors (zip_exponents Z.add divisors xs ys) = scale divisors xs * scale divisors ys)
      as -> by ring.
    revert xs ys. induction divisors_fit as [ | ? ? ? ? [_ ?] fit IH]; intros xs ys; simpl; [ring | ].
    rewrite IH, powerRZ_add by easy. ring.
  Qed.

  Lemma at_times_surplus least a : (forall k l, least k l = Z.min k l) -> forall xs ys,
    polynomial_at x (times_surplus divisors xs ys a) * scale divisors (zip_exponents least divisors xs ys) =
    polynomial_at x a * scale divisors xs.
  Proof.
    intros is_min. induction divisors_fit as [ | ? d ? later [_ ?] fit IH]; intros xs ys; simpl; [easy | ].
    rewrite at_times_power, pow_powerRZ, is_min. set (k := hd 0%Z xs). set (m := hd 0%Z ys).
    replace (powerRZ (polynomial_at x d) k)
      with (powerRZ (polynomial_at x d) (Z.of_nat (Z.to_nat (k - m)) + Z.min k m)) by (f_equal; lia).
    rewrite powerRZ_add by easy. specialize (IH fit (tl xs) (tl ys)).
    set (u := powerRZ _ (Z.of_nat _)). set (v := powerRZ _ (Z.min _ _)).
    transitivity (u * v * (polynomial_at x a * scale later (tl xs))); [rewrite <- IH | ]; ring.
  Qed.

  Lemma at_plus_fraction a b :
    fraction_at divisors (plus_fraction divisors a b) = fraction_at divisors a + fraction_at divisors b.
  Proof.
    destruct a as [a xs], b as [b ys]. unfold fraction_at. simpl.
    rewrite at_plus, Rmult_plus_distr_r, at_times_surplus by easy. f_equal.
    rewrite <- (at_times_surplus Z.min b (fun _ _ => eq_refl) ys xs). do 2 f_equal.
    clear. revert xs ys. induction divisors; intros xs ys; simpl; f_equal; auto using Z.min_comm.
  Qed.

  Lemma fraction_of_sound e : forall a,
    fraction_of atoms below divisors e = Some a -> fraction_at divisors a = eval p e.
  Proof.
    assert (atom : forall e i, position e atoms = Some i ->
                               fraction_at divisors (mk_X 0%Z 1%Z (Pos.of_succ_nat i), []) = eval p e).
    { intros f i found%position_sound. unfold fraction_at. cbn [fst snd]. rewrite at_atom, scale_nothing.
      unfold x. rewrite SuccNat2Pos.pred_id, (nth_error_nth _ _ _ found). ring. }
    induction e as [ | | | [ | | | | | | n | ] | []]; intros a; cbn [fraction_of];
      (destruct (position _ below) eqn:found;
       [intros [= <-]; rewrite (at_divisor_power _ _ _ found); apply powerRZ_1 | clear found]);
      try (destruct (position _ atoms) eqn:found; [intros [= <-]; now apply atom | easy]);
      repeat (destruct (fraction_of _ _ _ _); [ | easy]); try (destruct (position _ _) eqn:found; [ | easy]);
      cbn [option_map of_both eval]; intros same;
        apply (f_equal (fun o => match o with Some b => b | None => a end)) in same;
      subst a; rewrite ?at_plus_fraction, ?at_times_fraction, ?at_whole, ?(at_divisor_power _ _ _ found);
      rewrite <- ?(IHe _ eq_refl), <- ?(IHe1 _ eq_refl), <- ?(IHe2 _ eq_refl) ; try ring.
    - simpl. now rewrite Rmult_1_r.
    - induction n as [ | n IH]; [apply at_whole | cbn [Nat.iter nat_rect pow]].
      now rewrite at_times_fraction, <- IH.
    - simpl. now rewrite Rmult_1_r.
  Qed.
End Soundness.

(** * The test *)

Definition with_member (e : expr) (list : list expr) := if position e list then list else e :: list.

(** Adds the atoms of an expression to the first list, and its divisors to the second. *)
Fixpoint survey (e : expr) (found : list expr * list expr) : list expr * list expr :=
  let divide b '(atoms, below) := (atoms, with_member b below) in
  match e with
  | Int _ => found
  | Call (Opp | Pow _) a => survey a found
  | Call Inv b => divide b (survey b found)
  | Op (Add | Sub | Mul) a b => survey b (survey a found)
  | Op Div a b => divide b (survey b (survey a found))
  | _ => (with_member e (fst found), snd found)
  end.

Fixpoint divisors_of (facts : list condition) (atoms below : list expr) : option (list polynomial) :=
  match below with
  | [] => Some []
  | e :: later =>
      match evidently facts e Nonzero, fraction_of atoms [] [] e, divisors_of facts atoms later with
      | true, Some (d, _), Some divisors => Some (d :: divisors)
      | _, _, _ => None
      end
  end.

Definition identical (facts : list condition) (a b : expr) : bool :=
  let difference := (rewritten facts a - rewritten facts b)%expr in
  let (atoms, below) := survey difference ([], []) in
  match divisors_of facts atoms below with
  | Some divisors =>
      match fraction_of atoms below divisors difference with Some (Pc 0%Z, _) => true | _ => false end
  | None => false
  end.

Lemma divisors_of_sound p facts atoms below : Forall (true_at p) facts ->
  forall divisors, divisors_of facts atoms below = Some divisors -> stand_for p atoms below divisors.
Proof.
  intros given. induction below as [ | e later IH]; simpl; intros divisors; [intros [= <-]; constructor | ].
  destruct (evidently _ _ _) eqn:nonzero, (fraction_of atoms [] [] e) as [[d ?] | ] eqn:read,
           (divisors_of facts atoms later); try easy.
  intros [= <-].
  apply (evidently_sound p _ given) in nonzero. apply (fraction_of_sound p) in read; [ | constructor].
  unfold fraction_at in read. simpl in *. constructor; [lra | now apply IH].
Qed.

Theorem identical_sound p facts a b :
  Forall (true_at p) facts -> identical facts a b = true -> eval p a = eval p b.
Proof.
  intros given. unfold identical. destruct (survey _ _) as [atoms below].
  destruct (divisors_of _ _ _) as [divisors | ] eqn:fit; [apply (divisors_of_sound p _ _ _ given) in fit | easy].
  destruct (fraction_of _ _ _ _) as [[[[] | | ] ?] | ] eqn:read; try easy. intros _.
  apply (fraction_of_sound p _ _ _ fit) in read. unfold fraction_at in read. simpl in read.
  rewrite !rewritten_sound in read by easy. lra.
Qed.
