(** Models.v once more, over expressions. *)

From Boltzcheck Require Export Models Expressions.

Definition array := list expr.
Definition layer_form := (list array * array)%type.

Inductive model_form :=
| Rbm_of (W : list array) (b c : array)
| Sbn_of (top : array) (layers : list layer_form)
| Dbn_of (W : list array) (b c : array) (layers : list layer_form).

Definition total_of : array -> expr := fold_right (Op Add) 0%expr.
Definition inner_of (xs ys : array) : expr := total_of (map2 (Op Mul) xs ys).

Fixpoint states_of (n : nat) : list array :=
  match n with
  | O => [[]]
  | S n => map (cons 0%expr) (states_of n) ++ map (cons 1%expr) (states_of n)
  end.

Definition weight_of W b c v : expr :=
  total_of (map (fun h => EXP (inner_of h (map (fun row => inner_of row v) W) + inner_of b v + inner_of c h))
                (states_of (length c))).

Definition rbm_law_of W b c : array :=
  let weights := map (weight_of W b c) (states_of (length b)) in
  let partition := total_of weights in
  map (fun weight => weight / partition)%expr weights.

Definition chance_of (inputs v : array) : expr :=
  fold_right (Op Mul) 1%expr (map2 (fun input bit => 1 / (1 + EXP (- ((2 * bit - 1) * input))))%expr inputs v).

Definition inputs_of (l : layer_form) (upper : array) : array :=
  map2 (fun row bias => inner_of row upper + bias)%expr (fst l) (snd l).

Fixpoint pushed_of (n : nat) (law : array) (layers : list layer_form) : array :=
  match layers with
  | [] => law
  | l :: lower =>
      let next v := inner_of law (map (fun upper => chance_of (inputs_of l upper) v) (states_of n)) in
      pushed_of (length (snd l)) (map next (states_of (length (snd l)))) lower
  end.

Definition law_of (m : model_form) : array :=
  match m with
  | Rbm_of W b c => rbm_law_of W b c
  | Sbn_of top layers => pushed_of (length top) (map (chance_of top) (states_of (length top))) layers
  | Dbn_of W b c layers => pushed_of (length b) (rbm_law_of W b c) layers
  end.

Definition widths_of (m : model_form) : list nat :=
  let lower := map (fun l : layer_form => length (snd l)) in
  match m with
  | Rbm_of _ b c => [length c; length b]
  | Sbn_of top layers => length top :: lower layers
  | Dbn_of _ b c layers => length c :: length b :: lower layers
  end.

Definition is_shaped (rows columns : nat) (W : list array) : bool :=
  Nat.eqb (length W) rows && forallb (fun row => Nat.eqb (length row) columns) W.

Fixpoint are_stacked (above : nat) (layers : list layer_form) : bool :=
  match layers with
  | [] => true
  | l :: lower => is_shaped (length (snd l)) above (fst l) && are_stacked (length (snd l)) lower
  end.

(** Coq 8.16 has it under another name. *)
Lemma length_map {A B} (f : A -> B) xs : length (map f xs) = length xs.
Proof. induction xs; simpl; auto. Qed.

Lemma map_map2 {A B C A' B' C'} (f : A -> B -> C) (g : A' -> B' -> C') a b (c : C -> C') :
  (forall x y, c (f x y) = g (a x) (b y)) -> forall xs ys, map c (map2 f xs ys) = map2 g (map a xs) (map b ys).
Proof. intros same. induction xs; intros [ | y ys]; simpl; f_equal; auto. Qed.

Lemma map_through {A B A' B'} (f : A -> B) (g : A' -> B') a (b : B -> B') xs :
  (forall x, b (f x) = g (a x)) -> map b (map f xs) = map g (map a xs).
Proof. intros same. rewrite !map_map. now apply map_ext. Qed.

Section AtOnePoint.
  Variable p : point.
  Notation reals := (map (eval p)).

  Definition layer_at (l : layer_form) := {| weights := map reals (fst l); biases := reals (snd l) |}.

  Definition model_at (m : model_form) : model :=
    match m with
    | Rbm_of W b c => Rbm (map reals W) (reals b) (reals c)
    | Sbn_of top layers => Sbn (reals top) (map layer_at layers)
    | Dbn_of W b c layers => Dbn (map reals W) (reals b) (reals c) (map layer_at layers)
    end.

  Lemma total_at xs : eval p (total_of xs) = total (reals xs).
  Proof. induction xs; simpl; now f_equal. Qed.

  Lemma inner_at xs ys : eval p (inner_of xs ys) = inner (reals xs) (reals ys).
  Proof. unfold inner_of, inner. rewrite total_at. f_equal. now apply map_map2. Qed.

  Lemma states_at n : map reals (states_of n) = states n.
  Proof. induction n as [ | n IH]; [easy | ]. simpl. rewrite map_app, <- IH. f_equal; now apply map_through. Qed.

  Lemma over_states f g n :
    (forall v, eval p (f v) = g (reals v)) -> reals (map f (states_of n)) = map g (states n).
  Proof. rewrite <- states_at. apply map_through. Qed.

  Lemma weight_at W b c v :
    eval p (weight_of W b c v) = visible_weight (map reals W) (reals b) (reals c) (reals v).
  Proof.
    unfold weight_of, visible_weight, joint_weight. rewrite total_at, length_map. f_equal. apply over_states.
    intros h. cbn [eval]. rewrite !inner_at. do 4 f_equal. apply map_through. intros row. apply inner_at.
  Qed.

  Lemma rbm_law_at W b c : reals (rbm_law_of W b c) = rbm_law (map reals W) (reals b) (reals c).
  Proof.
    unfold rbm_law_of, rbm_law. rewrite (map_map (weight_of W b c)), length_map. apply over_states.
    intros v. cbn [eval]. rewrite weight_at, total_at. do 2 f_equal. apply over_states, weight_at.
  Qed.

  Lemma chance_at inputs v : eval p (chance_of inputs v) = chance (reals inputs) (reals v).
  Proof.
    revert v. induction inputs as [ | x xs IH]; intros [ | bit v]; try easy. exact (f_equal (Rmult _) (IH v)).
  Qed.

  Lemma pushed_at layers :
    forall n law, reals (pushed_of n law layers) = push_layers n (reals law) (map layer_at layers).
  Proof.
    induction layers as [ | l lower IH]; intros n law; [easy | ]. simpl. unfold push_layer, inputs_from. simpl.
    rewrite IH, length_map. f_equal. apply over_states. intros v. rewrite inner_at. f_equal. apply over_states.
    intros upper. rewrite chance_at. f_equal. apply map_map2. intros row bias. simpl. now rewrite inner_at.
  Qed.

  Lemma law_at m : reals (law_of m) = visible_law (model_at m).
  Proof.
    destruct m; cbn [law_of visible_law model_at]; rewrite ?pushed_at, ?rbm_law_at, ?length_map; try easy.
    f_equal. apply over_states, chance_at.
  Qed.

  Lemma widths_at m : widths_of m = layer_widths (model_at m).
  Proof.
    assert (lower : forall layers, map (fun l => length (biases l)) (map layer_at layers) =
                                   map (fun l : layer_form => length (snd l)) layers).
    { intros layers. rewrite map_map. apply map_ext. intros l. apply length_map. }
    destruct m; simpl; now rewrite ?lower, !length_map.
  Qed.

  Lemma shaped_at rows columns W : has_shape rows columns (map reals W) = is_shaped rows columns W.
  Proof.
    unfold has_shape, is_shaped. rewrite length_map. f_equal. induction W as [ | row W IH]; [easy | ].
    simpl. now rewrite IH, length_map.
  Qed.

  Lemma stacked_at layers : forall above, layers_fit above (map layer_at layers) = are_stacked above layers.
  Proof.
    induction layers as [ | l lower IH]; intros above; [easy | ]. simpl. now rewrite shaped_at, IH, length_map.
  Qed.
End AtOnePoint.
