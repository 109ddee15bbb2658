(** Builtin.v once more, over expressions, but for limits, derivatives and ranks. *)

From Boltzcheck Require Export Forms.
From Boltzcheck Require Builtin.

Section UnderTests.
  Variables (known : list test) (p : point).
  Hypothesis all_pass : Forall (passes p) known.

  Local Notation denotes := (denotes p).

  Definition denotes1 (f : result -> result) (op : value -> value) :=
    forall a v, denotes a v -> denotes (f a) (op v).
  Definition denotes2 (f : result -> result -> result) (op : value -> value -> value) :=
    forall a v, denotes a v -> denotes1 (f a) (op v).

  Lemma reads_model : reads p model_in Builtin.as_model (model_at p).
  Proof. split; [easy | now intros [] ? [= <-]]. Qed.

  Ltac by_reading :=
    eapply taking_sound;
    [ solve [repeat first [ apply reads_number | apply reads_test | apply reads_row | apply reads_layer
                          | apply reads_model | apply reads_list ]]
    | easy | intro ].
  Ltac of_one := intros ? ? ?; by_reading.
  Ltac of_two := intros ? ? ? ? ? ?; apply bind2_sound; try easy; intros ? ?.

  (** Reads two operands, each in its own way. *)
  Definition taking2 {A B} (first : form -> option A) (second : form -> option B) (use : A -> B -> result)
    (a b : result) :=
    bind2 a b (fun f g => taking first (Value f) (fun x => taking second (Value g) (use x))).

  (** * Numbers *)

  Definition each (f : expr -> result) (r : result) := bind r (on_numbers f).

  Lemma exp_sound : denotes1 (each (fun x => a_number (EXP x))) Builtin.exp.
  Proof. intros a v. now apply each_sound. Qed.

  Lemma abs_sound : denotes1 (each (fun x => a_number (ABS x))) Builtin.abs.
  Proof. intros a v. now apply each_sound. Qed.

  Lemma log_sound : denotes1 (each (fun x => defined_if known (0 < x) (LN x))) Builtin.log.
  Proof. intros a v. apply each_sound. intros x. exact (defined_if_sound known p all_pass (0 < x) _). Qed.

  Lemma sqrt_sound : denotes1 (each (fun x => defined_if known (0 <= x) (SQRT x))) Builtin.sqrt.
  Proof. intros a v. apply each_sound. intros x. exact (defined_if_sound known p all_pass (0 <= x) _). Qed.

  Lemma floor_sound :
    denotes1 (each (fun x => given (floor_in x) (fun k => a_number (Int (fst k))))) Builtin.floor.
  Proof.
    intros a v. apply each_sound. intros x. apply given_sound. unfold Builtin.floor_of.
    now intros [k ?] [-> _]%(floor_in_sound p).
  Qed.

  Lemma implies_sound : denotes2 (taking2 test_in test_in (fun t u => Value (Test (~ t \/ u)))) Builtin.implies.
  Proof. of_two. now do 2 by_reading. Qed.

  (** * Lists *)

  Definition folded (o : operator) (neutral : expr) (r : result) :=
    taking row_in r (fun parts =>
      fold_left (fun so_far f => plainly o so_far (Value f)) parts (a_number neutral)).

  Lemma folded_sound o op neutral :
    denotes2 (plainly o) op -> denotes1 (folded o neutral) (Builtin.fold op (eval p neutral)).
  Proof.
    intros one a v ?. by_reading. assert (start : denotes (a_number neutral) (eval p neutral)) by easy.
    revert start. generalize (a_number neutral), (Num (eval p neutral)).
    match goal with parts : list form |- _ => induction parts as [ | f later IH] end; intros r w ?; [easy | ].
    now apply IH, one.
  Qed.

  Lemma sum_sound : denotes1 (folded Add 0) Builtin.sum.
  Proof. apply (folded_sound Add add 0). intros a v ? b w. now apply (plainly_sound p Add). Qed.

  Lemma prod_sound : denotes1 (folded Mul 1) Builtin.prod.
  Proof. apply (folded_sound Mul multiply 1). intros a v ? b w. now apply (plainly_sound p Mul). Qed.

  Lemma len_sound : denotes1 (fun r => taking row_in r (fun parts => a_number (Size (length parts)))) Builtin.len.
  Proof. of_one. now rewrite length_map. Qed.

  Definition connected (connective : test -> test -> test) (neutral : test) (r : result) :=
    taking (list_in test_in) r (fun tests => Value (Test (fold_right connective neutral tests))).

  Lemma all_sound : denotes1 (connected Both Top) Builtin.all.
  Proof.
    of_one. apply (f_equal Truth).
    match goal with tests : list test |- every (map _ ?tests) = _ => induction tests end; simpl; now f_equal.
  Qed.

  Lemma any_sound : denotes1 (connected Either Bottom) Builtin.any.
  Proof.
    of_one. apply (f_equal Truth).
    match goal with tests : list test |- some (map _ ?tests) = _ => induction tests end; simpl; now f_equal.
  Qed.

  Definition of_nonempty (use : expr -> array -> result) (r : result) :=
    taking vector_in r (fun xs => match xs with [] => No_value | x :: rest => use x rest end).

  Lemma of_nonempty_sound use op : (forall x rest, denotes (use x rest) (op (eval p x) (map (eval p) rest))) ->
    denotes1 (of_nonempty use) (Builtin.of_nonempty op).
  Proof. intros ?. of_one. match goal with xs : list expr |- _ => now destruct xs; simpl end. Qed.

  Lemma extreme_at o op rest : (forall a b, eval p (Op o a b) = op (eval p a) (eval p b)) ->
    forall x, fold_left op (map (eval p) rest) (eval p x) = eval p (fold_left (Op o) rest x).
  Proof.
    intros one. induction rest as [ | y rest IH]; intros x; [easy | ]. cbn [map fold_left]. now rewrite <- one.
  Qed.

  Lemma min_sound : denotes1 (of_nonempty (fun x rest => a_number (fold_left MIN rest x))) Builtin.min.
  Proof. apply of_nonempty_sound. intros x rest. now rewrite (extreme_at Min). Qed.

  Lemma max_sound : denotes1 (of_nonempty (fun x rest => a_number (fold_left MAX rest x))) Builtin.max.
  Proof. apply of_nonempty_sound. intros x rest. now rewrite (extreme_at Max). Qed.

  Fixpoint first_place (wanted : expr) (xs : array) (start : nat) : result :=
    match xs with
    | [] | [_] => a_number (Size start)
    | x :: rest =>
        choose known (x = wanted) (fun _ => a_number (Size start)) (fun _ => first_place wanted rest (S start))
    end.

  Lemma argmax_sound :
    denotes1 (of_nonempty (fun x rest => first_place (fold_left MAX rest x) (x :: rest) 0)) Builtin.argmax.
  Proof.
    apply of_nonempty_sound. intros x rest. rewrite (extreme_at Max) by easy.
    generalize (fold_left MAX rest x), O. revert x.
    induction rest as [ | y rest IH]; intros x wanted start; [easy | ].
    apply (choose_sound known p all_pass (x = wanted)); [easy | apply IH].
  Qed.

  Fixpoint inserted (x : expr) (sorted : array) : array :=
    match sorted with [] => [x] | y :: rest => MIN x y :: inserted (MAX x y) rest end.

  Lemma sort_sound :
    denotes1 (fun r => taking vector_in r (fun xs => a_vector (fold_right inserted [] xs))) Builtin.sort.
  Proof.
    assert (step : forall ys x, Builtin.insert (eval p x) (map (eval p) ys) = map (eval p) (inserted x ys)).
    { induction ys as [ | y ys IH]; intros x; [easy | exact (f_equal (cons _) (IH (MAX x y)))]. }
    assert (all : forall xs, fold_right Builtin.insert [] (map (eval p) xs) =
                             map (eval p) (fold_right inserted [] xs)).
    { induction xs as [ | x xs IH]; [easy | ]. simpl. now rewrite IH. }
    of_one. rewrite all. apply vector_sound.
  Qed.

  Lemma dot_sound :
    denotes2 (taking2 vector_in vector_in (fun xs ys =>
      provided (Nat.eqb (length xs) (length ys)) (a_number (inner_of xs ys))))
             Builtin.dot.
  Proof. of_two. do 2 by_reading. rewrite !length_map, <- inner_at. now apply provided_sound. Qed.

  Lemma concat_sound : denotes2 (taking2 row_in row_in (fun xs ys => Value (Row (xs ++ ys)))) Builtin.concat.
  Proof. of_two. do 2 by_reading. now rewrite <- map_app. Qed.

  Definition bit_rows (r : result) :=
    taking number_in r (fun x => given (integer_in x) (fun n =>
      provided (negb (n <? 0)%Z) (Value (Row (map (fun v => Row (map Number v)) (states_of (Z.to_nat n))))))).

  Lemma bits_sound : denotes1 bit_rows Builtin.bits.
  Proof.
    of_one. apply whole_sound. intros n. unfold Builtin.bit_vectors, matrix. destruct (n <? 0)%Z; [easy | ].
    rewrite <- (states_at p). apply (f_equal List), map_through, vector_sound.
  Qed.

  (** * Models *)

  Definition make_rbm (W b c : result) :=
    bind2 W b (fun W b => bind_all [c] (fun _ =>
      taking matrix_in (Value W) (fun W => taking vector_in (Value b) (fun b => taking vector_in c (fun c =>
        provided (is_shaped (length c) (length b) W) (Value (Model_of (Rbm_of W b c)))))))).

  Lemma rbm_sound W v : denotes W v -> denotes2 (make_rbm W) (Builtin.rbm v).
  Proof.
    intros ?. of_two. apply bind_all_sound; [now repeat constructor | intros _ _]. do 3 by_reading.
    rewrite shaped_at, !length_map. now apply provided_sound.
  Qed.

  Lemma layer_sound :
    denotes2 (taking2 matrix_in vector_in (fun W b =>
      provided (is_shaped (length b) (length (hd [] W)) W) (Value (Layer_of (W, b)))))
             Builtin.layer.
  Proof.
    assert (columns : forall W, length (hd [] (map (map (eval p)) W)) = length (hd [] W)).
    { intros []; [easy | apply length_map]. }
    of_two. do 2 by_reading. rewrite shaped_at, columns, length_map. now apply provided_sound.
  Qed.

  Lemma sbn_sound :
    denotes2 (taking2 vector_in (list_in layer_in) (fun top layers =>
                provided (are_stacked (length top) layers) (Value (Model_of (Sbn_of top layers))))) Builtin.sbn.
  Proof. of_two. do 2 by_reading. rewrite stacked_at, length_map. now apply provided_sound. Qed.

  Definition make_dbn (top layers : result) :=
    bind2 top layers (fun top layers => taking (list_in layer_in) (Value layers) (fun layers =>
      match top with
      | Model_of (Rbm_of W b c) =>
        provided (are_stacked (length b) layers) (Value (Model_of (Dbn_of W b c layers)))
      | _ => Unknown
      end)).

  Lemma dbn_sound : denotes2 make_dbn Builtin.dbn.
  Proof.
    of_two. by_reading. destruct f as [ | | | | []]; try easy. cbn [value_of model_at].
    rewrite stacked_at, length_map. now apply provided_sound.
  Qed.

  Lemma marginal_sound : denotes1 (fun r => taking model_in r (fun m => a_vector (law_of m))) Builtin.marginal.
  Proof. of_one. rewrite <- law_at. apply vector_sound. Qed.

  Lemma push_sound :
    denotes2 (taking2 vector_in (list_in layer_in) (fun law layers =>
                let n := Nat.log2 (length law) in
                provided (Nat.eqb (length law) (2 ^ n) && are_stacked n layers)
                  (a_vector (pushed_of n law layers))))
             Builtin.push.
  Proof.
    of_two. do 2 by_reading. cbv zeta. rewrite stacked_at, length_map, <- pushed_at.
    apply provided_sound, vector_sound.
  Qed.

  Lemma widths_sound :
    denotes1 (fun r => taking model_in r (fun m => a_vector (map Size (widths_of m)))) Builtin.widths.
  Proof. of_one. rewrite <- widths_at. unfold vector. simpl. now rewrite !map_map. Qed.

  Lemma parameters_sound :
    denotes1 (fun r => taking model_in r (fun m => a_number (Size (parameter_count 0 (widths_of m)))))
             Builtin.parameters.
  Proof. of_one. now rewrite <- widths_at. Qed.
End UnderTests.
