(** [follow] proves a statement from its outline. It goes through the statement's text once, to build the same
    program over expressions. Running that program then shows that the outline says all of the statement. *)

From Boltzcheck Require Export Passage Functions.
From Boltzcheck Require Builtin.

(** * Functions, and the pairs of them that call each other *)

Section Relations.
  Context {S A T B : Type} (first : S -> A -> Prop) (second : T -> B -> Prop).

  Definition maps (s : S -> T) (f : A -> B) := forall r x, first r x -> second (s r) (f x).
  Definition pairs (s : S * T) (v : A * B) := first (fst s) (fst v) /\ second (snd s) (snd v).

  Lemma by_abstraction s f : (forall r x, first r x -> second (s r) (f x)) -> maps s f. Proof. easy. Qed.
  Lemma by_application s r f x : maps s f -> first r x -> second (s r) (f x). Proof. auto. Qed.
  Lemma by_pair r s x y : first r x -> second s y -> pairs (r, s) (x, y). Proof. now split. Qed.
  Lemma by_first s v : pairs s v -> first (fst s) (fst v). Proof. now intros []. Qed.
  Lemma by_second s v : pairs s v -> second (snd s) (snd v). Proof. now intros []. Qed.
End Relations.

Lemma recursive_sound {S F} p (relation : S -> F -> Prop) nothing s c bottom step call :
  (forall f, relation nothing f) -> maps relation relation s step -> maps relation (denotes p) c call ->
  denotes p (c (unrolled nothing s 100)) (recursive bottom step call).
Proof.
  intros vacuous one use. generalize 100%nat as depth. intros depth.
  assert (deep : forall more, denotes p (c (unrolled nothing s depth))
    (call (unrolled bottom step (depth + more)))).
  { intros more. apply use. induction depth; [apply vacuous | now apply one]. }
  destruct (c _); try easy; now apply (recursive_value _ _ _ depth).
Qed.

Ltac relation_for p type :=
  lazymatch type with
  | value => constr:(denotes p)
  | ?A -> ?B => let a := relation_for p A in let b := relation_for p B in constr:(maps a b)
  | (?A * ?B)%type => let a := relation_for p A in let b := relation_for p B in constr:(pairs a b)
  end.

Ltac unknown_for type :=
  lazymatch type with
  | value => uconstr:(Unknown)
  | _ -> ?B => let b := unknown_for B in uconstr:(fun _ => b)
  | (?A * ?B)%type => let a := unknown_for A in let b := unknown_for B in uconstr:((a, b))
  end.

(** * Expressions. Each goal is [relation ?program e]. *)

Ltac literal v :=
  lazymatch v with
  | Num (IZR ?k) => constr:(Number (Int k))
  | Num (IZR ?k / IZR ?l) => constr:(Number (Int k / Int l))
  | Truth True => constr:(Test Top)
  | Truth False => constr:(Test Bottom)
  | List ?elements => let parts := literal elements in constr:(Row parts)
  | [] => constr:(@nil form)
  | ?x :: ?others => let f := literal x in let fs := literal others in constr:(f :: fs)
  end.

Ltac builtin known p pass f :=
  lazymatch f with
  | Builtin.exp => constr:(exp_sound p) | Builtin.abs => constr:(abs_sound p)
  | Builtin.floor => constr:(floor_sound p)
  | Builtin.log => constr:(log_sound known p pass) | Builtin.sqrt => constr:(sqrt_sound known p pass)
  | Builtin.implies => constr:(implies_sound p) | Builtin.len => constr:(len_sound p)
  | Builtin.sum => constr:(sum_sound p) | Builtin.prod => constr:(prod_sound p)
  | Builtin.all => constr:(all_sound p) | Builtin.any => constr:(any_sound p)
  | Builtin.min => constr:(min_sound p) | Builtin.max => constr:(max_sound p)
  | Builtin.argmax => constr:(argmax_sound known p pass) | Builtin.sort => constr:(sort_sound p)
  | Builtin.dot => constr:(dot_sound p) | Builtin.concat => constr:(concat_sound p)
  | Builtin.bits => constr:(bits_sound p)
  | Builtin.rbm => constr:(rbm_sound p) | Builtin.layer => constr:(layer_sound p)
  | Builtin.sbn => constr:(sbn_sound p) | Builtin.dbn => constr:(dbn_sound p)
  | Builtin.marginal => constr:(marginal_sound p) | Builtin.push => constr:(push_sound p)
  | Builtin.widths => constr:(widths_sound p) | Builtin.parameters => constr:(parameters_sound p)
  | _ => constr:(tt)
  end.

Ltac translate known p near pass :=
  let again _ := translate known p near pass in
  let under_binder _ :=
    (let r := fresh "r" in let x := fresh "x" in let is := fresh "is" in intros r x is; cbv beta) in
  let each _ := repeat (simple apply Forall2_nil || (refine (Forall2_cons _ _ _ _); [again tt | ])) in
  lazymatch goal with |- ?relation _ ?e =>
    let instead e := (lazymatch goal with |- _ ?s _ => change_no_check (relation s e) end; again tt) in
    let known_value _ := (let f := literal e in refine (eq_refl e : denotes p (Value f) e)) in
    let unknown _ := refine (I : denotes p Unknown e) in
    let components v := lazymatch type of v with (?A * ?B)%type => relation_for p (A * B)%type end in
    lazymatch e with
    | Num _ => known_value tt | Truth _ => known_value tt | List _ => known_value tt
    | add _ _ => refine (plainly_sound p Add _ _ _ _ _ _); again tt
    | subtract _ _ => refine (plainly_sound p Sub _ _ _ _ _ _); again tt
    | multiply _ _ => refine (plainly_sound p Mul _ _ _ _ _ _); again tt
    | divide ?v ?w => refine (by_element_sound p _ _ (quotient_sound known p pass) _ _ v w _ _); again tt
    | raise ?v ?w => refine (by_element_sound p _ _ (power_sound known p pass) _ _ v w _ _); again tt
    | negative ?v => refine (negative_sound p _ v _); again tt
    | equal ?v ?w => refine (equal_sound p _ _ v w _ _); again tt
    | unequal ?v ?w => refine (unequal_sound p _ _ v w _ _); again tt
    | less ?v ?w => refine (order_sound p Lt _ _ v w _ _); again tt
    | at_most ?v ?w => refine (order_sound p Le _ _ v w _ _); again tt
    | greater ?v ?w => refine (order_sound p Gt _ _ v w _ _); again tt
    | at_least ?v ?w => refine (order_sound p Ge _ _ v w _ _); again tt
    | negation ?v => refine (negation_sound p _ v _); again tt
    | a_test ?v => refine (a_test_sound p _ v _); again tt
    | conditional ?t ?v ?w =>
        refine (conditional_sound known p pass _ t (fun _ => _) (fun _ => _) v w _ _ _); cbv beta; again tt
    | conjunction ?v ?w => instead (conditional v (a_test w) (Truth False))
    | disjunction ?v ?w => instead (conditional v (Truth True) (a_test w))
    | index ?v ?w => refine (index_sound p _ _ v w _ _); again tt
    | Values.range ?v ?w => refine (range_sound p _ _ v w _ _); again tt
    | flatten ?v => refine (flatten_sound p _ v _); again tt
    | list_of ?vs => refine (collect_sound p _ vs _); each tt
    | strict ?vs ?body => refine (strict_sound p _ vs (fun _ => _) body _ _); [each tt | cbv beta; again tt]
    | comprehension ?v ?body => refine (comprehension_sound p _ v (fun _ => _) body _ _); [ | under_binder tt];
      again tt
    | filtered ?v ?t ?body =>
        instead (flatten (comprehension v (fun x => conditional (t x) (list_of [body x]) (list_of []))))
    | Builtin.limit _ _ => unknown tt | Builtin.eventually _ _ => unknown tt
    | Builtin.derivative _ _ => unknown tt
    | Builtin.rank_at_least _ _ => unknown tt | Builtin.rank_at_least_3 _ _ _ => unknown tt
    | Builtin.inf => unknown tt | Builtin.from_above _ => unknown tt | Builtin.from_below _ => unknown tt
    | @recursive ?F ?bottom ?step ?call =>
        let own := relation_for p F in
        let nothing := unknown_for F in
        refine (recursive_sound p own nothing _ _ bottom step call _ _ _); [repeat (intro || split) | again tt ..]
    | (?v, ?w) => refine (by_pair _ _ _ _ v w _ _); again tt
    | fst ?v => lazymatch components v with pairs ?a ?b => refine (by_first a b _ v _); again tt end
    | snd ?v => lazymatch components v with pairs ?a ?b => refine (by_second a b _ v _); again tt end
    | let x := ?v in @?body x => instead (body v)
    | fun _ => _ => refine (by_abstraction _ _ (fun _ => _) e _); under_binder tt; again tt
    | ?f ?v =>
        let type := type of v in
        let own := relation_for p type in
        refine (by_application own relation _ _ f v _ _); again tt
    | _ =>
        tryif is_var e
        then lazymatch goal with is : stands _ _ e |- _ => exact (is p near) | is : _ _ e |- _ => exact is end
        else lazymatch builtin known p pass e with
             | tt => let body := eval cbv delta [e] in e in instead body
             | ?lemma => lazymatch type of lemma with
                         | denotes1 _ ?s _ => refine (lemma : relation s e)
                         | denotes2 _ ?s _ => refine (lemma : relation s e)
                         | _ => refine (lemma : relation make_rbm e)
                         end
             end
    end
  end.

Ltac translate_domain known p near pass :=
  let expression _ := translate known p near pass in
  lazymatch goal with |- is_domain _ ?d =>
    lazymatch d with
    | reals => exact (numbers_sound Real)
    | positives => exact (numbers_sound Above_zero)
    | nonnegatives => exact (numbers_sound From_zero)
    | proper_fractions => exact (numbers_sound Proper_fraction)
    | distributions ?n => refine (laws_sound p From_zero _ n _); expression tt
    | positive_distributions ?n => refine (laws_sound p Above_zero _ n _); expression tt
    | arrays ?n ?entries => refine (arrays_sound p _ n _ entries _ _);
      [expression tt | translate_domain known p near pass]
    end
  end.

(** * Lines. Each goal is [follows values ?line P]. *)

Ltac for_any_point go_on :=
  let known := fresh "known" in let p := fresh "p" in let near := fresh "near" in let pass := fresh "pass" in
  intros known p near pass; cbv beta; go_on known p near pass.

Ltac translate_lines :=
  let expression _ := for_any_point translate in
  let named _ := (intros ? ? ?; cbv beta; translate_lines) in
  lazymatch goal with |- follows ?values _ ?P =>
    lazymatch P with
    | True => exact (end_sound values)
    | holds ?v => refine (last_show_sound values (fun _ => _) v _); expression tt
    | holds ?v /\ ?Q => refine (show_sound values (fun _ => _) v _ _ Q _); [expression tt | translate_lines]
    | allowing ?v ?Q => refine (where_sound values (fun _ => _) v _ _ Q _); [expression tt | translate_lines]
    | assuming ?v ?Q => refine (assume_sound values (fun _ => _) v _ _ Q _); [expression tt | translate_lines]
    | naming ?v ?Q => refine (let_sound values (fun _ => _) v _ (fun _ => _) Q _); [expression tt | named tt]
    | for_each ?v ?Q => refine (for_sound values (fun _ => _) v _ (fun _ => _) Q _); [expression tt | named tt]
    | for_some ?Q => refine (exists_sound values (fun _ => _) Q _); named tt
    | for_all ?d ?Q =>
        refine (forall_sound values (fun _ => _) d (fun _ => _) Q _ _);
        [ for_any_point translate_domain
        | let wider := fresh in
          intros ? ? ? wider ?; cbv beta;
          repeat lazymatch goal with is : stands values _ _ |- _ => apply (stands_later wider) in is end;
          translate_lines ]
    end
  end.

(** [holds] says that the outline is true at every point. *)
Ltac follow holds :=
  lazymatch goal with |- ?statement =>
    let body := unfold_head statement in
    let body := eval cbv beta zeta in body in
    change_no_check body; refine (followed _ _ body holds _ _)
  end;
  [translate_lines | vm_cast_no_check (eq_refl true)].
