(** Claims.v once more. A line is a test of whether an outline says what the line and those below it say. *)

From Coq Require Import Classical Lia.
From Boltzcheck Require Export Compute Forms.

(** It is given the number of variables so far, and the tests that are known to pass. *)
Definition line := nat -> list test -> outline -> bool.

(** Takes in the outcomes of the next tests, as far as those are about the variables so far. *)
Fixpoint informed (go_on : line) (count : nat) (known : list test) (o : outline) : bool :=
  match o with
  | Impossible => true
  | Know t rest => informed go_on count (t :: known) rest
  | Cases t yes no =>
      if speaks_of (Nat.leb count) (condition_of t) then go_on count known o
      else informed go_on count (t :: known) yes &&& informed go_on count (Negate t :: known) no
  | _ => go_on count known o
  end.

Definition astray : line := fun _ _ _ => false.
Definition arrived : line := fun _ _ _ => true.
Definition running {A} (run : list test -> A) (use : A -> line) : line :=
  informed (fun count known => use (run known) count known).

Definition granting (t : test) (rest : line) : line := fun count known o =>
  match answer_to t, o with
  | Some true, _ => rest count known o
  | Some false, _ => true
  | None, Assume u later => same_test t u &&& rest count known later
  | None, _ => false
  end.

Definition showing (rest : line) (r : result) : line := fun count known o =>
  match r with
  | Value (Test t) =>
      match answer_to t, o with
      | Some true, _ => rest count known o
      | None, Show u later => same_test t u &&& rest count known later
      | _, _ => false
      end
  | _ => false
  end.

Definition if_test (rest : line) (r : result) : line :=
  match r with Value (Test t) => granting t rest | _ => astray end.
Definition if_met (rest : line) (r : result) : line := match r with No_value => arrived | _ => if_test rest r end.
Definition if_defined (rest : result -> line) (r : result) : line :=
  match r with Value _ => rest r | _ => astray end.

Fixpoint passing (rest : result -> line) (parts : list form) : line := fun count known o =>
  match parts, o with
  | [], _ => true
  | f :: others, Pass this later => rest (Value f) count known this &&& passing rest others count known later
  | _, _ => false
  end.

Definition looping (rest : result -> line) (r : result) : line :=
  match r with Value (Row parts) => passing rest parts | _ => astray end.

Fixpoint form_of (w : witness) : form :=
  match w with Single e => Number e | Several parts => Row (map form_of parts) end.

Fixpoint is_ready (count : nat) (f : form) : bool :=
  match f with
  | Number e => negb (mentions (Nat.leb count) e)
  | Row parts => forallb (is_ready count) parts
  | _ => false
  end.

Definition witnessing (rest : result -> line) : line := informed (fun count known o =>
  match o with
  | Witness w later => is_ready count (form_of w) &&& rest (Value (form_of w)) count known later
  | _ => false
  end).

(** * Domains *)

Inductive kind := Real | Above_zero | From_zero | Proper_fraction.
Inductive shape := One (k : kind) | Array (size : nat) (entries : shape) | Law (k : kind) (units : nat).

Definition allows (k : kind) (x : expr) : test :=
  match k with Real => Top | Above_zero => 0 < x | From_zero => 0 <= x | Proper_fraction => 0 < x /\ x < 1 end.

Definition allowed_by (k : kind) (x : R) : Prop := passes (fun _ => x) (allows k (Var 0)).

Fixpoint space_of (s : shape) : space :=
  match s with
  | One k => Numbers (allowed_by k)
  | Array size entries => Arrays size (space_of entries)
  | Law k units => Laws (allowed_by k) units
  end.

Definition counting (r : result) (make : nat -> option shape) : option shape :=
  match r with
  | Value (Number e) => let? k := integer_in e in if (k <? 0)%Z then None else make (Z.to_nat k)
  | _ => None
  end.

Definition is_domain (s : option shape) (d : domain) := forall found, s = Some found -> d = Some (space_of found).

Lemma sized_sound p r v make domain_of :
  denotes p r v -> (forall n, is_domain (make n) (domain_of n)) ->
  is_domain (counting r make) (sized v domain_of).
Proof.
  destruct r as [[e | | | | ] | | ]; try easy. intros -> rest. simpl.
  destruct (integer_in e) as [k | ] eqn:whole; [rewrite (integer_in_sound p _ _ whole) | easy].
  now destruct (k <? 0)%Z.
Qed.

Lemma arrays_sound p r v s d :
  denotes p r v -> is_domain s d -> is_domain (counting r (fun n => option_map (Array n) s)) (arrays v d).
Proof.
  intros size entries. apply (sized_sound p _ _ _ _ size). intros n found.
  destruct s; [intros [= <-]; now rewrite (entries _ eq_refl) | easy].
Qed.

Lemma laws_sound p k r v :
  denotes p r v ->
  is_domain (counting r (fun n => Some (Law k n))) (sized v (fun n => Some (Laws (allowed_by k) n))).
Proof. intros size. apply (sized_sound p _ _ _ _ size). now intros n ? [= <-]. Qed.

Lemma numbers_sound k : is_domain (Some (One k)) (Some (Numbers (allowed_by k))).
Proof. now intros ? [= <-]. Qed.

Definition new_number (k : kind) (rest : expr -> line) : line :=
  fun count => granting (allows k (Var count)) (rest (Var count)) (S count).

Fixpoint new_list {A} (new : (A -> line) -> line) (size : nat) (rest : list A -> line) : line :=
  match size with
  | O => rest []
  | S size => new (fun x => new_list new size (fun xs => rest (x :: xs)))
  end.

Fixpoint new_member (s : shape) (rest : form -> line) : line :=
  match s with
  | One k => new_number k (fun x => rest (Number x))
  | Array size entries => new_list (new_member entries) size (fun parts => rest (Row parts))
  | Law k n => new_list (new_number k) (2 ^ n) (fun xs => granting (total_of xs = 1) (rest (Row (map Number xs))))
  end.

Definition ranging_over (rest : result -> line) (s : option shape) : line :=
  match s with Some s => new_member s (fun f => rest (Value f)) | None => astray end.

(** * All of these are right. [values] are those of the variables so far. *)

Definition agrees (values : list R) (p : point) := forall i, (i < length values)%nat -> p i = nth i values 0.
Definition extends (values more : list R) := forall p, agrees more p -> agrees values p.
Definition stands (values : list R) (r : result) (v : value) := forall p, agrees values p -> denotes p r v.

Definition ahead values known o := forall p, agrees values p -> Forall (passes p) known /\ true_at p (claim_of o).
Definition follows values (l : line) (P : Prop) :=
  forall known o, l (length values) known o = true -> ahead values known o -> P.

(** Whatever is known, [run] gives what the relation demands. *)
Definition always {A} values (run : list test -> A) (relation : point -> A -> Prop) :=
  forall known p, agrees values p -> Forall (passes p) known -> relation p (run known).

Lemma stands_later {values more} : extends values more -> forall r v, stands values r v -> stands more r v.
Proof. intros wider r v is p ?. auto. Qed.

Section Lines.
  Variable values : list R.
  Let origin : point := fun i => nth i values 0.
  Let at_origin : agrees values origin := fun _ _ => eq_refl.

  Lemma near_origin p : agrees values p -> agree_but (Nat.leb (length values)) origin p.
  Proof. intros same i ?%Nat.leb_gt. symmetry. now apply same. Qed.

  Lemma informed_sound l P : follows values l P -> follows values (informed l) P.
  Proof.
    intros rest known o. revert known.
    induction o as [ | | | t ? IH | | t yes IHyes no IHno | | ]; intros known; try exact (rest _ _);
      cbn [informed].
    - intros _ holds. destruct (holds _ at_origin) as [_ []].
    - intros checked holds. apply (IH _ checked). intros p (? & ?%condition_of_sound & ?)%holds.
      now repeat constructor.
    - destruct (speaks_of _ _) eqn:fixed; [apply rest | ]. intros [if_so if_not]%both_true holds.
      assert (same : forall p, agrees values p -> passes p t <-> passes origin t).
      { intros p near%near_origin. rewrite <- !condition_of_sound.
        split; apply (true_at_unmentioned (Nat.leb (length values))); try easy. intros i ?. symmetry.
        now apply near. }
      destruct (classic (passes origin t)); [apply (IHyes _ if_so) | apply (IHno _ if_not)];
        intros p near; destruct (holds p near) as [? claim]; specialize (same p near); simpl in claim;
        rewrite true_at_denial, condition_of_sound in claim; (split; [constructor; simpl | ]; tauto).
  Qed.

  Lemma running_sound {A} (run : list test -> A) relation use P : always values run relation ->
    (forall x, (forall p, agrees values p -> relation p x) -> follows values (use x) P) ->
    follows values (running run use) P.
  Proof.
    intros right rest. apply informed_sound. intros known o checked holds. refine (rest _ _ _ _ checked holds).
    intros p near. now apply right, holds.
  Qed.

  Lemma granting_sound t rest (P Q : Prop) :
    (forall p, agrees values p -> P -> passes p t) -> follows values rest Q ->
    follows values (granting t rest) (P -> Q).
  Proof.
    intros means below known o checked holds met. unfold granting in checked.
    destruct (answer_to t) as [[] | ] eqn:answer.
    - exact (below _ _ checked holds).
    - destruct (answer_to_sound origin _ _ answer). auto.
    - destruct o; try easy. apply both_true in checked as [<-%same_test_equal checked]. apply (below _ _ checked).
      intros p near. destruct (holds p near) as [? [unmet%true_at_denial | ]]; [ | easy].
      destruct unmet. apply condition_of_sound. auto.
  Qed.

  Lemma stands_for_test t v : stands values (Value (Test t)) v ->
    exists P, v = Truth P /\ forall p, agrees values p -> P = passes p t.
  Proof.
    intros is. exists (passes origin t). split; [now apply is | ]. intros p near.
    pose proof (is _ at_origin) as first. specialize (is p near). simpl in *. congruence.
  Qed.

  Section OneLine.
    Variables (run : list test -> result) (v : value).
    Hypothesis right : always values run (fun p r => denotes p r v).

    Lemma show_sound rest Q : follows values rest Q -> follows values (running run (showing rest)) (holds v /\ Q).
    Proof.
      intros below. apply (running_sound _ _ _ _ right). intros [[ | t | | | ] | | ]; try easy.
      intros (P & -> & means)%stands_for_test known o checked holds. simpl in *. rewrite (means _ at_origin).
      destruct (answer_to t) as [[] | ] eqn:answer;
        [split; [apply (answer_to_sound _ _ _ answer) | eauto] | easy | ].
      destruct o; try easy. apply both_true in checked as [<-%same_test_equal checked].
      split; [now apply condition_of_sound, holds | apply (below _ _ checked)]. intros p (? & ? & ?)%holds. easy.
    Qed.

    Lemma last_show_sound : follows values (running run (showing arrived)) (holds v).
    Proof.
      intros known o checked ahead. now refine (proj1 (show_sound arrived True _ known o checked ahead)).
    Qed.

    Lemma where_sound rest Q :
      follows values rest Q -> follows values (running run (if_test rest)) (allowing v Q).
    Proof.
      intros below. apply (running_sound _ _ _ _ right). intros [[ | t | | | ] | | ]; try easy.
      intros (P & -> & means)%stands_for_test. apply granting_sound; [now intros p <-%means | easy].
    Qed.

    Lemma assume_sound rest Q :
      follows values rest Q -> follows values (running run (if_met rest)) (assuming v Q).
    Proof.
      intros below. apply (running_sound _ _ _ _ right). intros [[ | t | | | ] | | ]; try easy.
      - intros (P & -> & means)%stands_for_test. apply granting_sound; [now intros p <-%means | easy].
      - intros is. now rewrite (is _ at_origin).
    Qed.

    Variables (rest : result -> line) (Q : value -> Prop).
    Hypothesis below : forall r x, stands values r x -> follows values (rest r) (Q x).

    Lemma let_sound : follows values (running run (if_defined rest)) (naming v Q).
    Proof.
      apply (running_sound _ _ _ _ right). intros [f | | ] is; try easy. specialize (below _ _ is).
      rewrite (is _ at_origin) in *. now destruct f.
    Qed.

    Lemma for_sound : follows values (running run (looping rest)) (for_each v Q).
    Proof.
      apply (running_sound _ _ _ _ right). intros [[ | | parts | | ] | | ] is; try easy. rewrite (is _ at_origin).
      assert (same : forall p, agrees values p -> map (value_of origin) parts = map (value_of p) parts).
      { intros p near%is. specialize (is _ at_origin). simpl in *. congruence. }
      clear is. induction parts as [ | f others IH]; intros known o checked holds x; [easy | ].
      destruct o; try easy. apply both_true in checked as [this later]. intros [<- | ?].
      - refine (below (Value f) _ _ _ _ this _);
        [intros p near%same; now injection near | now intros p (? & ? & ?)%holds].
      - refine (IH _ _ _ later _ x _);
        [intros p near%same; now injection near | now intros p (? & ? & ?)%holds | easy].
    Qed.
  End OneLine.

  Lemma ready_sound f : is_ready (length values) f = true ->
    numeric (value_of origin f) /\ stands values (Value f) (value_of origin f).
  Proof.
    revert f. refine (form_induction _ _ _).
    - induction 1 as [ | f parts one _ IH]; [easy | ]. simpl. intros [[? first]%one [? others]%IH]%andb_prop.
      split; [easy | ]. intros p near. simpl. rewrite (first p near). now injection (others p near) as ->.
    - intros []; try easy. simpl. intros fixed%negb_true_iff. split; [easy | ]. intros p near%near_origin.
      exact (f_equal Num (eval_unmentioned _ _ _ _ near fixed)).
  Qed.

  Lemma exists_sound rest Q :
    (forall r x, stands values r x -> follows values (rest r) (Q x)) ->
    follows values (witnessing rest) (for_some Q).
  Proof.
    intros below. apply informed_sound. intros known []; try easy.
    intros [[? is]%ready_sound checked]%both_true holds.
    eexists. split; [eassumption | exact (below _ _ is _ _ checked holds)].
  Qed.
End Lines.

(** That [new] binds variables for what [each] ranges over. *)
Definition binds {A B} (meaning : point -> A -> B) (new : (A -> line) -> line) (each : (B -> Prop) -> Prop) :=
  forall values rest Q,
    (forall more a x, extends values more -> (forall p, agrees more p -> x = meaning p a) -> follows more
      (rest a) (Q x)) ->
    follows values (new rest) (each Q).

Lemma binds_number k : binds eval (new_number k) (each_number (allowed_by k)).
Proof.
  intros values rest Q below known o checked holds x.
  assert (length (values ++ [x]) = S (length values)) as longer by (clear; induction values; simpl; auto).
  assert (wider : extends values (values ++ [x])) by (intros p near i ?; rewrite near, app_nth1; (easy || lia)).
  assert (is : forall p, agrees (values ++ [x]) p -> x = p (length values)).
  { intros p near. rewrite near, nth_middle; (easy || lia). }
  unfold new_number in checked. rewrite <- longer in checked.
  refine (granting_sound _ _ _ _ _ _ (below _ (Var _) x wider is) _ _ checked (fun p near =>
    holds p (wider p near))).
  intros p ->%is. now destruct k.
Qed.

Lemma binds_list {A B} (meaning : point -> A -> B) new each size :
  binds meaning new each -> binds (fun p => map (meaning p)) (new_list new size) (each_list each size).
Proof.
  intros one. induction size as [ | size IH]; intros values rest Q below; [now apply below | ].
  apply one. intros more a x wider first. apply IH. intros most others xs widest later.
  apply below; [intros p ?; auto | ]. intros p near. simpl. f_equal; auto.
Qed.

Lemma binds_member s : binds value_of (new_member s) (each_member (space_of s)).
Proof.
  induction s as [k | size entries IH | k n]; intros values rest Q below.
  - apply binds_number. intros more a x ? is. apply below; [easy | now intros p ->%is].
  - apply (binds_list _ _ _ size IH). intros more a x ? is. apply below; [easy | now intros p ->%is].
  - apply (binds_list _ _ _ _ (binds_number k)). intros more a x ? is. apply granting_sound.
    + intros p ->%is. simpl. now rewrite total_at.
    + apply below; [easy | intros p ->%is; apply vector_sound].
Qed.

Lemma forall_sound values run d rest Q : always values run (fun _ s => is_domain s d) ->
  (forall more r x, extends values more -> stands more r x -> follows more (rest r) (Q x)) ->
  follows values (running run (ranging_over rest)) (for_all d Q).
Proof.
  intros right below. apply (running_sound _ _ _ _ _ right). intros [s | ] is; [ | easy].
  intros known o checked holds.
  apply (for_all_members _ (space_of s)); [now apply (is (fun i => nth i values 0)) | ].
  refine (binds_member s values _ _ _ _ _ checked holds). intros more f x ? ?. now apply below.
Qed.

Lemma end_sound values : follows values arrived True.
Proof. easy. Qed.

Theorem followed o l P : (forall p, true_at p (claim_of o)) -> follows [] l P -> l O [] o = true -> P.
Proof. intros holds right checked. now apply (right _ _ checked). Qed.
