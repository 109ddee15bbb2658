(** [follow] proves a statement from its outline. It runs the statement as [compute_claim] does, and takes the
    outcome of each test and each SHOW from the outline. *)

From Coq Require Import Classical.
From Boltzcheck Require Import Outlines Compute.
From Boltzcheck Require Builtin.

Fixpoint point_of (values : list R) (later : point) (i : nat) : R :=
  match values, i with
  | [], _ => later i
  | x :: _, O => x
  | _ :: others, S i => point_of others later i
  end.

(** The outline holds for these values of the first variables, whatever those are that come later. *)
Definition ahead (values : list R) (o : outline) := forall later, true_at (point_of values later) (claim_of o).
Definition reads (values : list R) (t : test) (P : Prop) := forall later, passes (point_of values later) t = P.

Lemma ahead_start o : (forall p, true_at p (claim_of o)) -> ahead [] o.
Proof. now intros all later. Qed.

Lemma ahead_variable values values' x o :
  ahead values o -> values' = values ++ [x] -> ahead values' o.
Proof.
  intros holds -> later. specialize (holds (point_of [x] later)).
  assert (same : forall i, point_of values (point_of [x] later) i = point_of (values ++ [x]) later i).
  { clear. induction values; intros [ | i]; simpl; auto. }
  revert holds. apply true_at_alike, same.
Qed.

Section Steps.
  Variables (values : list R) (t : test) (P : Prop) (rest other : outline).
  Hypothesis reading : reads values t P.

  Local Ltac unfolded later holds :=
    specialize (holds later); simpl in holds; rewrite ?true_at_denial, !condition_of_sound, reading in holds; tauto.

  Lemma ahead_assume : ahead values (Assume t rest) -> P -> ahead values rest.
  Proof. intros holds ? later. unfolded later holds. Qed.

  Lemma ahead_know : ahead values (Know t rest) -> P /\ ahead values rest.
  Proof. intros holds. split; [unfolded (fun _ : nat => 0) holds | intros later; unfolded later holds]. Qed.

  Lemma ahead_cases : ahead values (Cases t rest other) -> P /\ ahead values rest \/ ~ P /\ ahead values other.
  Proof.
    intros holds. destruct (classic P); [left | right]; (split; [easy | intros later; unfolded later holds]).
  Qed.
End Steps.

Lemma ahead_pass values this later : ahead values (Pass this later) -> ahead values this /\ ahead values later.
Proof. intros holds. split; intros p; apply holds. Qed.

Lemma ahead_impossible values : ahead values Impossible -> False.
Proof. intros holds. exact (holds (fun _ => 0)). Qed.

Fixpoint witness_value (p : point) (w : witness) : value :=
  match w with
  | Number e => Num (eval p e)
  | Numbers_in parts => List (map (witness_value p) parts)
  end.

Strategy expand [reads passes eval point_of].

Ltac in_reals meaning values data :=
  let data := eval vm_compute in data in
  eval cbv beta iota zeta delta [passes eval point_of witness_value map] in
    (meaning (point_of values (fun _ => 0)) data).

(** Calls [use] with the hypothesis that holds the rest of the outline, its values and the outline. *)
Ltac with_outline use :=
  lazymatch goal with rest : ahead ?values ?o |- _ => let o := eval hnf in o in use rest values o end.

Ltac read_test values t :=
  let P := in_reals passes values t in constr:((fun _ => @eq_refl Prop P) : reads values t P).

Ltac replace_outline name by' :=
  let new := fresh in pose proof by' as new; clear name; rename new into name.

(** Takes in the outcome of the next test. *)
Ltac learn_test := with_outline ltac:(fun name values o =>
  lazymatch o with
  | Know ?t ?rest =>
      let reading := read_test values t in
      replace_outline name (ahead_know values t _ rest reading name); destruct name as [? name]
  | Cases ?t ?yes ?no =>
      let reading := read_test values t in
      replace_outline name (ahead_cases values t _ yes no reading name); destruct name as [[? name] | [? name]]
  | Impossible => idtac
  end);
  try with_outline ltac:(fun name values o =>
    lazymatch o with Impossible => destruct (ahead_impossible values name) end).

(** Not [assumption], which would compute with reals wherever they differ. *)
Ltac known_test := lazymatch goal with |- ?P => match goal with H : ?Q |- _ => constr_eq P Q; exact_no_check H end end.

Ltac follow_branch P yes no :=
  let take_yes _ := become_by uconstr:(branch_yes P yes no _) in
  let take_no _ := become_by uconstr:(branch_no P yes no _) in
  let is_known Q := match goal with _ : ?known |- _ => constr_eq Q known end in
  first [ is_known P; take_yes tt; [known_test | ] | is_known (~ P); take_no tt; [known_test | ]
        | take_yes tt; [by_constants | ] | take_no tt; [by_constants | ]
        | learn_test
        | (* The outline ends at the first fault of a line. *) apply evaluate_cases; intro ].

Ltac decide_test ::= first [by_constants | known_test | learn_test; decide_test].

Ltac follow_assumption P :=
  first [ let met := fresh in intros met; exfalso; revert met; change (~ P); by_constants
        | assert_succeeds (assert P by by_constants); intros _
        | with_outline ltac:(fun name values o =>
            lazymatch o with
            | Assume ?t ?rest =>
                let reading := read_test values t in
                let met := fresh in
                intros met; replace_outline name (ahead_assume values t _ rest reading name met); clear met
            end)
        | learn_test ].

(** [show] leaves the goal P first, and then the lines below, if there are any. *)
Ltac follow_show P show :=
  first [ assert_succeeds (assert P by by_constants); show tt; only 1: by_constants
        | with_outline ltac:(fun name values o =>
            lazymatch o with
            | Show ?t ?rest =>
                let reading := read_test values t in
                let shown := fresh in
                replace_outline name (ahead_know values t _ rest reading name); destruct name as [shown name];
                show tt; only 1: exact shown; clear shown
            end)
        | learn_test ].

Ltac follow_passes elements :=
  lazymatch elements with
  | nil => exact I
  | _ :: ?others => with_outline ltac:(fun name values o =>
      lazymatch o with
      | Pass ?this ?later =>
          split; [ replace_outline name (proj1 (ahead_pass values this later name))
                 | replace_outline name (proj2 (ahead_pass values this later name)); follow_passes others ]
      | _ => learn_test; follow_passes elements
      end)
  end.

Ltac follow_variable := with_outline ltac:(fun name values o =>
  let x := fresh "x" in
  intros x;
  let longer := eval cbv beta iota delta [app] in (values ++ [x]) in
  replace_outline name (ahead_variable values longer x o name eq_refl)).

Ltac follow_witness := with_outline ltac:(fun name values o =>
  lazymatch o with
  | Witness ?w ?rest =>
      let v := in_reals witness_value values w in
      change (ahead values rest) in name; exists v; split; [simpl; tauto | cbv beta]
  | _ => learn_test
  end).

Ltac follow_line line :=
  lazymatch line with
  | allowing (Truth ?P) ?rest => change_no_check (P -> rest)
  | assuming (Truth ?P) ?rest => change_no_check (P -> rest)
  | assuming undefined _ => exact I
  | naming (Fault _) _ => learn_test
  | naming _ _ => take_line line
  | for_each (List ?elements) ?rest =>
      refine (for_each_element elements rest _); cbv beta iota delta [every fold_right map]; follow_passes elements
  | for_all _ _ =>
      eapply for_all_members; [find_space | ];
      lazymatch goal with |- each_member ?s ?rest =>
        let quantifiers := eval run in (each_member s) in change_no_check (quantifiers rest); cbv beta
      end
  | holds (Truth ?P) => follow_show P ltac:(fun _ => change_no_check P)
  | holds (Truth ?P) /\ _ => follow_show P ltac:(fun _ => split; [change_no_check P | ])
  | _ => learn_test
  end.

Ltac follow_step :=
  lazymatch goal with
  | |- evaluating (branch ?P ?yes ?no) _ => follow_branch P yes no
  | |- evaluating ?e _ => evaluate_step e
  | |- (forall more : nat, evaluating _ _) /\ _ => split; [intro | ]
  | |- @eq value ?v ?v => reflexivity
  | |- True => exact I
  | |- forall _ : R, _ => follow_variable
  | |- ?P -> _ => follow_assumption P
  | |- for_some _ => follow_witness
  | |- let _ := _ in _ => cbv zeta
  | |- ?line => lazymatch open_in_line line with tt => follow_line line | ?part => evaluate_in_goal part end
  end.

(** [holds] says that the outline is true at every point. *)
Ltac follow holds :=
  pose proof (ahead_start _ holds);
  lazymatch goal with |- ?statement =>
    let body := unfold_head statement in let body := eval cbv beta zeta in body in change body
  end;
  repeat follow_step.
