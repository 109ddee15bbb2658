(** Derivatives of expressions, and the mean value theorem. *)

From Coq Require Import Lra.
From Boltzcheck Require Export Signs.
Local Open Scope R_scope.

Section InOneVariable.
  Variable t : nat.
  Let varies := mentions (Nat.eqb t).

  Fixpoint slope (e : expr) : expr :=
    if varies e then
      match e with
      | Call Opp a => - slope a
      | Call Inv a => - slope a * (/ a) ^ 2
      | Call Exp a => e * slope a
      | Call Ln a => slope a / a
      | Call Abs a => e / a * slope a
      | Call (Pow n) a => Size n * a ^ pred n * slope a
      | Op ((Add | Sub) as o) a b => Op o (slope a) (slope b)
      | Op Mul a b => slope a * b + a * slope b
      | Op Div a b => slope a / b - a * slope b * (/ b) ^ 2
      | _ => 1
      end
    else 0.

  (** Where this holds, [slope] is the derivative. *)
  Fixpoint smooth (e : expr) : condition :=
    if varies e then
      match e with
      | Var _ => Always
      | Call (Opp | Exp | Pow _) a => smooth a
      | Call (Inv | Abs) a => smooth a /\ a IS Nonzero
      | Call Ln a => smooth a /\ a IS Positive
      | Op (Add | Sub | Mul) a b => smooth a /\ smooth b
      | Op Div a b => smooth a /\ smooth b /\ b IS Nonzero
      | _ => Never
      end
    else Always.

  (** u ln |u| is continuous also where u is 0, since it is 0 there. *)
  Fixpoint continuous (e : expr) : condition :=
    match e with
    | Op (Add | Sub) a b => continuous a /\ continuous b
    | Op Mul a (Call Ln (Call Abs u)) => if alike a u then smooth a else smooth e
    | Op Mul a b => continuous a /\ continuous b
    | _ => smooth e
    end.

  Variable p : point.
  Definition moved (y : R) : point := fun i => if Nat.eqb t i then y else p i.

  Lemma moved_agrees y : agree_but (Nat.eqb t) p (moved y).
  Proof. intros i other. unfold moved. now rewrite other. Qed.

  Lemma eval_fixed e y : varies e = false -> eval (moved y) e = eval p e.
  Proof. intros ?. symmetry. now apply (eval_unmentioned _ _ _ _ (moved_agrees y)). Qed.

  Lemma same_derivative f g y l m :
    derivable_pt_lim f y l -> (forall z, f z = g z) -> l = m -> derivable_pt_lim g y m.
  Proof.
    intros derivative same <- epsilon positive. destruct (derivative epsilon positive) as [delta near].
    exists delta. intros h. rewrite <- !same. apply near.
  Qed.

  Lemma slope_sound e y :
    true_at (moved y) (smooth e) -> derivable_pt_lim (fun z => eval (moved z) e) y (eval (moved y) (slope e)).
  Proof.
    assert (fixed : forall e, varies e = false -> derivable_pt_lim (fun z => eval (moved z) e) y 0).
    { intros f ?. apply (same_derivative _ _ _ _ _ (derivable_pt_lim_const (eval p f) y)); [ | easy].
      intros z. now rewrite eval_fixed. }
    induction e as [ | | i | f a IH | o a IHa b IHb]; cbn [slope smooth];
      (destruct (varies _) eqn:moves; [ | intros _; now apply fixed]); try easy.
    - intros _. apply (same_derivative _ _ _ _ _ (derivable_pt_lim_id y)); [ | easy].
      intros z. simpl in *. unfold moved. now rewrite (moves : Nat.eqb t i = true).
    - assert (chain : forall g l m, true_at (moved y) (smooth a) -> derivable_pt_lim g (eval (moved y) a) l ->
                l * eval (moved y) (slope a) = m -> derivable_pt_lim (fun z => g (eval (moved z) a)) y m).
      { intros g l m inner%IH outer <-. exact (derivable_pt_lim_comp _ g _ _ _ inner outer). }
      destruct f; cbn [true_at eval has]; try easy.
      + intros ?. eapply chain; [easy | apply (derivable_pt_lim_opp id), derivable_pt_lim_id | ring].
      + intros [inner%IH ?]. eapply same_derivative.
        * apply (derivable_pt_lim_div _ _ _ _ _ (derivable_pt_lim_const 1 y) inner). lra.
        * intros z. apply Rmult_1_l.
        * unfold fct_cte, Rsqr. field. lra.
      + intros ?. eapply chain; [easy | apply derivable_pt_lim_exp | easy].
      + intros []. eapply chain; [easy | now apply derivable_pt_lim_ln | apply Rmult_comm].
      + intros [? []]; (eapply chain; [easy | | ]).
        * now apply Rabs_derive_2.
        * rewrite Rabs_left by easy. field. lra.
        * now apply Rabs_derive_1.
        * rewrite Rabs_pos_eq by lra. field. lra.
      + intros ?. eapply (chain (fun u => u ^ n)); [easy | apply derivable_pt_lim_pow | easy].
    - destruct o; cbn [true_at eval has]; try easy.
      + intros [first%IHa second%IHb]. exact (derivable_pt_lim_plus _ _ _ _ _ first second).
      + intros [first%IHa second%IHb]. exact (derivable_pt_lim_minus _ _ _ _ _ first second).
      + intros [first%IHa second%IHb]. exact (derivable_pt_lim_mult _ _ _ _ _ first second).
      + intros (first%IHa & second%IHb & ?). eapply same_derivative.
        * apply (derivable_pt_lim_div _ _ _ _ _ first second). lra.
        * easy.
        * unfold Rsqr. field. lra.
  Qed.

  Lemma smooth_continuous e y : true_at (moved y) (smooth e) -> continuity_pt (fun z => eval (moved z) e) y.
  Proof. intros derivative%slope_sound. apply derivable_continuous_pt. eexists. exact derivative. Qed.
End InOneVariable.

Lemma small_entropy u : 0 < u < 1 -> Rabs (u * ln u) <= 2 * sqrt u.
Proof.
  intros []. assert (ln u < 0) by (rewrite <- ln_1; now apply ln_increasing).
  pose proof (sqrt_lt_R0 u ltac:(easy)) as root. pose proof (sqrt_sqrt u ltac:(lra)) as square.
  assert (ln u = 2 * ln (sqrt u)) by (rewrite <- square at 1; rewrite ln_mult; lra).
  pose proof (exp_ineq1_le (- ln (sqrt u))) as tangent. rewrite exp_Ropp, exp_ln in tangent by easy.
  assert (u * / sqrt u = sqrt u) by (rewrite <- square at 1; field; lra).
  rewrite Rabs_left; nra.
Qed.

Lemma entropy_continuous u : continuity_pt (fun u => u * ln (Rabs u)) u.
Proof.
  destruct (Req_dec u 0) as [-> | nonzero].
  - intros epsilon ?. exists (Rmin 1 ((epsilon / 2)²)). split; [apply Rmin_pos; unfold Rsqr; nra | ].
    intros v [[_ ?] near]. change (Rabs (v - 0) < Rmin 1 (epsilon / 2)²) in near.
    change (Rabs (v * ln (Rabs v) - 0 * ln (Rabs 0)) < epsilon). rewrite Rmult_0_l, !Rminus_0_r in *.
    apply Rmin_Rgt_l in near as [? small]. assert (0 < Rabs v) by (apply Rabs_pos_lt; lra).
    replace (Rabs (v * _)) with (Rabs (Rabs v * ln (Rabs v))) by now rewrite !Rabs_mult, Rabs_Rabsolu.
    pose proof (small_entropy (Rabs v) ltac:(lra)).
    pose proof (sqrt_lt_1_alt _ _ (conj (Rabs_pos v) small)) as roots. rewrite sqrt_Rsqr in roots; lra.
  - apply (smooth_continuous 0 (fun _ => 0) (Var 0 * LN (ABS (Var 0)))).
    pose proof (Rabs_pos_lt u nonzero). cbv -[Rabs Rlt IZR]. lra.
Qed.

Lemma continuous_sound t p e y :
  true_at (moved t p y) (continuous t e) -> continuity_pt (fun z => eval (moved t p z) e) y.
Proof.
  induction e as [ | | | | o a IHa b IHb]; try apply smooth_continuous.
  destruct o; try apply smooth_continuous.
  - intros [first%IHa second%IHb]. exact (continuity_pt_plus _ _ _ first second).
  - intros [first%IHa second%IHb]. exact (continuity_pt_minus _ _ _ first second).
  - destruct b as [ | | | [] b | ];
    try (intros [first%IHa second%IHb]; exact (continuity_pt_mult _ _ _ first second)).
    destruct b as [ | | | [] u | ];
      try (intros [first%IHa second%IHb]; exact (continuity_pt_mult _ _ _ first second)).
    cbn [continuous]. destruct (alike a u) eqn:same; [apply alike_equal in same as -> | apply smooth_continuous].
    intros inner%smooth_continuous. exact (continuity_pt_comp _ _ _ inner (entropy_continuous _)).
Qed.

Definition put (t : nat) (value : expr) (i : nat) : expr := if Nat.eqb t i then value else Var i.

(** What must hold at a point strictly between the ends. *)
Definition steady (t : nat) (f from to : expr) (s : signs) : condition :=
  Var t - from IS Nonpositive \/ to - Var t IS Nonpositive \/ smooth t f /\ slope t f IS s.

Definition fit_ends (t : nat) (f from to : expr) : condition :=
  to - from IS Nonnegative /\ instance (put t from) (continuous t f) /\ instance (put t to) (continuous t f).

Definition rise (t : nat) (f from to : expr) : expr := replace (put t to) f - replace (put t from) f.

Theorem mean_value t f from to s length p :
  mentions (Nat.eqb t) (to - from) = false -> true_at p (fit_ends t f from to) ->
  (forall y, true_at (moved t p y) (steady t f from to s)) -> has length (eval p (to - from)) ->
  has (product_signs s length) (eval p (rise t f from to)).
Proof.
  simpl. destruct (mentions _ to) eqn:fixed_end; [easy | ]. intros fixed_start (order & at_start & at_end) inside.
  assert (placed : forall e i, eval p (put t e i) = moved t p (eval p e) i).
  { intros e i. unfold put, moved. now destruct Nat.eqb. }
  assert (ends : forall e, true_at p (instance (put t e) (continuous t f)) ->
                           continuity_pt (fun z => eval (moved t p z) f) (eval p e)).
  { intros e holds%true_at_instance. apply continuous_sound. revert holds.
    apply true_at_alike, placed. }
  rewrite !eval_replace, (eval_alike _ _ f (placed to)), (eval_alike _ _ f (placed from)).
  apply ends in at_start, at_end. set (g := fun z => eval (moved t p z) f) in *.
  assert (between : forall y, eval p from < y < eval p to ->
                    derivable_pt_lim g y (eval (moved t p y) (slope t f))
                      /\ has s (eval (moved t p y) (slope t f))).
  { intros y ?. specialize (inside y). simpl in inside. rewrite !eval_fixed in inside by easy.
    unfold moved at 1 2 in inside. rewrite Nat.eqb_refl in inside.
    destruct inside as [ | [ | [?%slope_sound ?]]]; [lra | lra | easy]. }
  change (has length (eval p to - eval p from) -> has (product_signs s length) (g (eval p to) - g (eval p from))).
  destruct (Req_dec (eval p to) (eval p from)) as [-> | ]; [each_sign; lra | ].
  pose (derivable y within := exist (derivable_pt_lim g y) _ (proj1 (between y within)) : derivable_pt g y).
  destruct (MVT g id _ _ derivable (fun y _ => derivable_pt_id y)) as (y & within & mean); [lra | | | ].
  - intros y [[ | <-] [ | ->]]; try easy. now apply derivable_continuous_pt, derivable.
  - intros y _. apply derivable_continuous_pt, derivable_pt_id.
  - rewrite derive_pt_id, Rmult_1_r in mean. rewrite <- mean, Rmult_comm. now apply has_product, between.
Qed.
