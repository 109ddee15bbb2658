(** Proofs as data, and their checker. A proof has a goal and numbered facts, and each step cites those it
    needs. *)

From Coq Require Import Classical Lra.
From Boltzcheck Require Export Laws Slopes Ranges.
Local Open Scope R_scope.

Inductive proof :=
(** These end a proof. *)
| Trivial                                             (** The goal is [Always]. *)
| Given (fact : positive)                             (** The goal is this fact. *)
| Evident (cited : list positive)                     (** The goal's expression has its signs at sight. *)
| Absurd (e : expr) (cited : list positive)           (** No sign is left for this expression. *)
| Since (form : expr) (cited : list positive)         (** The goal's expression is this, which has its signs. *)
| Evaluate (product : expr) (cited : list positive)   (** The goal rewrites a call, by the function's laws. *)
| Enclose (halvings : nat) (bounds : list bound) (pieces : cuts) (cited : list positive) (within : proof)
(** These change the goal. *)
| Suppose (number : positive) (rest : proof)          (** The goal is false. *)
| Intro (number : positive) (rest : proof)            (** The first side of an [Any] is false. *)
| First (side : proof) (rest : proof)                 (** Of an [All]. *)
| Swap (rest : proof)                                 (** The sides of an [Any]. *)
| Whether (test : condition) (yes no : proof)         (** Each gets an [Any], of the other case and the goal. *)
(** These add a fact. *)
| Have (number : positive) (fact : condition) (reason : proof) (rest : proof)
| Parts (first second : positive) (fact : positive) (rest : proof)                  (** Of an [All]. *)
| Unless (number : positive) (fact : positive) (first_fails : proof) (rest : proof) (** Of an [Any]. *)
| Swapped (number : positive) (fact : positive) (rest : proof)                      (** Likewise. *)
| Use (number : positive) (lemma : theorem) (values : list expr) (rest : proof)
| Monotone (number : positive) (t : nat) (f from to : expr) (s : signs) (cited : list positive)
           (ends inside rest : proof)
| Generalise (number : positive) (first : nat) (claim : condition) (instances : list (list expr))
             (reason rest : proof).

Notation "step ;; rest" := (step rest) (at level 100, right associativity, only parsing).

Definition facts := list (positive * condition).

Fixpoint fact_at (known : facts) (number : positive) : condition :=
  match known with
  | [] => Always
  | (n, fact) :: earlier => if Pos.eqb n number then fact else fact_at earlier number
  end.

(** The facts that hold whatever the chosen variables are. *)
Definition apart_from (chosen : nat -> bool) : facts -> facts :=
  filter (fun f => negb (speaks_of chosen (snd f))).

Fixpoint proves (known : facts) (goal : condition) (by' : proof) : bool :=
  let adding number fact := (number, fact) :: known in
  let citing := map (fact_at known) in
  match by' with
  | Trivial => same_condition Always goal
  | Given fact => same_condition (fact_at known fact) goal
  | Evident cited => match goal with Is e s => evidently (citing cited) e s | _ => false end
  | Absurd e cited => evidently (citing cited) e Signless
  | Since form cited =>
      let cited := citing cited in
      match goal with
      | Is e s => evidently cited form s &&& identical cited e form
      | Rewrites a b => evidently cited form Zero &&& identical cited (a - b) form
      | _ => false
      end
  | Evaluate product cited =>
      match goal with Rewrites call result => evaluates (citing cited) product call result | _ => false end
  | Enclose halvings bounds pieces cited within =>
      proves known (fold_right (fun b => All (bounded b)) Always bounds) within
      &&& excludes halvings (citing cited) (box_of bounds) pieces
  | Suppose number rest => proves (adding number (denial goal)) Never rest
  | Intro number rest => match goal with Any a b => proves (adding number (denial a)) b rest | _ => false end
  | First side rest => match goal with All a b => proves known a side &&& proves known b rest | _ => false end
  | Swap rest => match goal with Any a b => proves known (Any b a) rest | _ => false end
  | Whether test yes no => proves known (Any (denial test) goal) yes &&& proves known (Any test goal) no
  | Have number fact reason rest => proves known fact reason &&& proves (adding number fact) goal rest
  | Parts first second fact rest =>
      match fact_at known fact with All a b => proves ((second, b) :: adding first a) goal rest | _ => false end
  | Unless number fact first_fails rest =>
      match fact_at known fact with
      | Any a b => proves known (denial a) first_fails &&& proves (adding number b) goal rest
      | _ => false
      end
  | Swapped number fact rest =>
      match fact_at known fact with Any a b => proves (adding number (Any b a)) goal rest | _ => false end
  | Use number theorem values rest =>
      proves (adding number (instance (values_from 0 values) (statement theorem))) goal rest
  | Monotone number t f from to s cited ends inside rest =>
      negb (mentions (Nat.eqb t) (to - from)) &&& proves known (fit_ends t f from to) ends
      &&& proves (apart_from (Nat.eqb t) known) (steady t f from to s) inside
      &&& proves (adding number (Is (rise t f from to) (product_signs s (signs_of (citing cited) (to - from)))))
                 goal rest
  | Generalise number first claim instances reason rest =>
      let said := fold_right (fun values => All (instance (values_from first values) claim)) Always instances in
      proves (apart_from (Nat.leb first) known) claim reason &&& proves (adding number said) goal rest
  end.

Definition all_true (p : point) : facts -> Prop := Forall (fun f => true_at p (snd f)).

Lemma fact_at_sound p known number : all_true p known -> true_at p (fact_at known number).
Proof. induction 1 as [ | [n fact]]; simpl; [ | destruct (Pos.eqb _ _)]; easy. Qed.

Lemma citing_sound p known cited : all_true p known -> Forall (true_at p) (map (fact_at known) cited).
Proof. intros given. apply Forall_map, Forall_forall. auto using fact_at_sound. Qed.

Lemma apart_from_sound chosen p q known :
  agree_but chosen p q -> all_true p known -> all_true q (apart_from chosen known).
Proof.
  intros agree. induction 1 as [ | f]; simpl; [constructor | ].
  destruct (speaks_of _ _) eqn:?; [easy | constructor; eauto using true_at_unmentioned].
Qed.

Theorem proves_sound by' :
  forall known goal p, proves known goal by' = true -> all_true p known -> true_at p goal.
Proof.
  induction by' as [ | fact | cited | e cited | form cited | product cited | ? ? ? cited ? IH
                   | ? ? IH | ? ? IH | ? IHside ? IH | ? IH | test ? IHyes ? IHno | ? ? ? IHreason ? IH
                   | ? ? fact ? IH | ? fact ? IHfails ? IH | ? fact ? IH | ? ? ? ? IH
                   | ? t f from to s cited ? IHends ? IHinside ? IH
                   | ? first claim instances ? IHreason ? IH];
    cbn [proves]; intros known goal p checked given;
    try pose proof (citing_sound p known cited given) as stated;
      try pose proof (fact_at_sound p known fact given) as cites.
  - now apply (same_condition_sound p _ _ checked).
  - now apply (same_condition_sound p _ _ checked).
  - destruct goal; try easy. exact (evidently_sound p _ stated _ _ checked).
  - destruct (evidently_sound p _ stated _ _ checked).
  - destruct goal; try easy; apply both_true in checked as [sign same];
      apply (evidently_sound p _ stated) in sign; apply (identical_sound p _ _ _ stated) in same; simpl in *.
    + now rewrite same.
    + lra.
  - destruct goal; try easy. exact (evaluates_sound p _ _ _ _ stated checked).
  - apply both_true in checked as [within excluded]. destruct (excludes_sound _ p _ _ stated _ excluded).
    eauto using box_of_sound.
  - apply NNPP. intros ?%true_at_denial. apply (IH _ _ p checked). now constructor.
  - destruct goal as [ | | | | | | a b]; try easy. destruct (classic (true_at p a)) as [ | ?%true_at_denial].
    + now left.
    + right. apply (IH _ _ p checked). now constructor.
  - destruct goal; try easy. split_tests. split; eauto.
  - destruct goal; try easy. now apply or_comm, (IH _ _ p checked).
  - apply both_true in checked as [yes no].
    now destruct (IHyes _ _ p yes given) as [?%true_at_denial | ], (IHno _ _ p no given).
  - split_tests. eapply IH; [eassumption | constructor; simpl; eauto].
  - destruct (fact_at known fact); try easy. destruct cites. apply (IH _ _ p checked). now repeat constructor.
  - destruct (fact_at known fact); try easy. apply both_true in checked as [fails checked].
    apply (IHfails _ _ p), true_at_denial in fails; [ | easy]. apply (IH _ _ p checked).
    now destruct cites; constructor.
  - destruct (fact_at known fact); try easy. apply (IH _ _ p checked). constructor; [now apply or_comm | easy].
  - apply (IH _ _ p checked). constructor; [apply true_at_instance, valid | easy].
  - split_tests. eapply IH; [eassumption | constructor; [ | easy]]. apply mean_value.
    + now apply negb_true_iff.
    + eauto.
    + intros y. eapply IHinside; [eassumption | exact (apart_from_sound _ _ _ _ (moved_agrees t p y) given)].
    + now apply signs_of_sound.
  - apply both_true in checked as [general checked]. apply (IH _ _ p checked). constructor; [simpl | easy].
    clear checked. induction instances; [easy | split; [apply true_at_instance | easy]].
    apply (IHreason _ _ _ general), (apart_from_sound _ p); [ | easy].
    intros i old. unfold values_from. now rewrite old.
Qed.

Corollary checked goal by' : proves [] goal by' = true -> forall p, true_at p goal.
Proof. intros accepted p. apply (proves_sound _ _ _ _ accepted). constructor. Qed.

(** Has the checker run once, at [Qed]. *)
Ltac check by' := apply (checked _ by'); vm_cast_no_check (eq_refl true).
