(** Values.v once more, over expressions, so that Coq can run a statement by computing. A test is decided by its
    constants, or looked up among those that are known to pass. *)

From Coq Require Import QArith_base Qround Qreals Lia Lra.
From Boltzcheck Require Import Constants.
From Boltzcheck Require Export Facts Networks Outlines.
Local Open Scope R_scope.

Inductive form :=
| Number (e : expr) | Test (t : test) | Row (parts : list form)
| Layer_of (l : layer_form) | Model_of (m : model_form).

(** [Unknown] says nothing of a value, and is what a mistake or a limit comes to. *)
Inductive result := Value (f : form) | No_value | Unknown.

Lemma form_induction (P : form -> Prop) :
  (forall parts, Forall P parts -> P (Row parts)) -> (forall f, match f with Row _ => True | _ => P f end) ->
  forall f, P f.
Proof.
  intros row other. fix IH 1. intros f. specialize (other f). destruct f as [ | | parts | | ]; try exact other.
  apply row. induction parts; constructor; [apply IH | assumption].
Qed.

Notation "'let?' x := a 'in' b" := (match a with Some x => b | None => None end) (at level 200, x name).

(** * Constants *)

Fixpoint constant_of (e : expr) : option term :=
  let both make a b := let? y := constant_of b in let? x := constant_of a in Some (make x y) in
  match e with
  | Int k => Some (Whole k)
  | Size n => Some (Count n)
  | Call Opp a => option_map Opposite (constant_of a)
  | Call Abs a => option_map Magnitude (constant_of a)
  | Call (Pow n) a => option_map (fun x => Power x n) (constant_of a)
  | Op Add a b => both Plus a b | Op Sub a b => both Minus a b
  | Op Mul a b => both Times a b | Op Div a b => both Over a b
  | Op Min a b => both Least a b | Op Max a b => both Greatest a b
  | _ => None
  end.

Fixpoint constant_test (t : test) : option formula :=
  match t with
  | Top => Some Yes
  | Bottom => Some No
  | Compare r a b =>
      let? y := constant_of b in let? x := constant_of a in
      Some match r with
           | Eq => Equal x y | Lt => Less x y | Le => AtMost x y | Gt => Less y x | Ge => AtLeast x y
           end
  | Negate a => option_map Not (constant_test a)
  | Both a b => let? f := constant_test a in option_map (And f) (constant_test b)
  | Either a b => let? f := constant_test a in option_map (Or f) (constant_test b)
  | Iff _ _ => None
  end.

Definition answer_to (t : test) : option bool := option_map answer (constant_test t).

(** The floor of a constant, and whether that is all of it. *)
Definition floor_in (e : expr) : option (Z * bool) :=
  let? x := constant_of e in let q := rational_of x in Some (Qfloor q, Qle_bool q (inject_Z (Qfloor q))).

Lemma constant_of_sound p e : forall x, constant_of e = Some x -> eval p e = real_of x.
Proof.
  induction e as [ | | | [] | []]; simpl; intros x;
    try destruct (constant_of e); try destruct (constant_of e1), (constant_of e2); try easy;
    intros [= <-]; simpl; f_equal; auto.
Qed.

Lemma answer_to_sound p t b : answer_to t = Some b -> if b then passes p t else ~ passes p t.
Proof.
  unfold answer_to. destruct (constant_test t) as [f | ] eqn:read; [intros [= <-] | easy].
  enough (passes p t = meaning f) as -> by apply answer_correct. revert f read.
  induction t as [ | | r x y | | | | ]; simpl; intros f; repeat (destruct (constant_test _); [ | easy]); try easy.
  3: destruct (constant_of y) eqn:right, (constant_of x) eqn:left; try easy;
     rewrite (constant_of_sound p _ _ left), (constant_of_sound p _ _ right); destruct r.
  all: intros [= <-]; simpl; try reflexivity; f_equal; auto.
Qed.

Lemma floor_in_sound p e k is_whole : floor_in e = Some (k, is_whole) ->
  Int_part (eval p e) = k /\ integer (eval p e) = if is_whole then Some k else None.
Proof.
  unfold floor_in. destruct (constant_of e) as [x | ] eqn:read; [intros [= <- <-] | easy].
  rewrite (constant_of_sound p _ _ read), <- rational_of_correct. generalize (rational_of x). intros q.
  pose proof (Qle_Rle _ _ (Qfloor_le q)). pose proof (Qlt_Rlt _ _ (Qlt_floor q)).
  destruct (compare_rationals q (inject_Z (Qfloor q))); rewrite !Q2R_whole, ?plus_IZR in *;
    (split; [apply floor_between | apply integer_yes || apply (integer_no _ (Qfloor q))]; lra).
Qed.

(** * Control *)

Definition bind (r : result) (use : form -> result) := match r with Value f => use f | _ => r end.
Definition bind2 (a b : result) (use : form -> form -> result) := bind a (fun f => bind b (use f)).
Definition given {A} (x : option A) (use : A -> result) := match x with Some x => use x | None => Unknown end.
Definition provided (fits : bool) (r : result) := if fits then r else Unknown.

Fixpoint bind_all (rs : list result) (use : list form -> result) : result :=
  match rs with
  | [] => use []
  | r :: later => bind r (fun f => bind_all later (fun fs => use (f :: fs)))
  end.

Definition collect (rs : list result) : result := bind_all rs (fun fs => Value (Row fs)).
Definition a_number (e : expr) := Value (Number e).
Definition a_vector (xs : array) := Value (Row (map Number xs)).

Definition number_in f := match f with Number e => Some e | _ => None end.
Definition test_in f := match f with Test t => Some t | _ => None end.
Definition row_in f := match f with Row parts => Some parts | _ => None end.
Definition layer_in f := match f with Layer_of l => Some l | _ => None end.
Definition model_in f := match f with Model_of m => Some m | _ => None end.

Fixpoint each_in {A} (read : form -> option A) (parts : list form) : option (list A) :=
  match parts with
  | [] => Some []
  | f :: later => let? x := read f in option_map (cons x) (each_in read later)
  end.

Definition list_in {A} (read : form -> option A) (f : form) := let? parts := row_in f in each_in read parts.
Definition vector_in := list_in number_in.
Definition matrix_in := list_in vector_in.

Definition taking {A} (read : form -> option A) (r : result) (use : A -> result) :=
  bind r (fun f => given (read f) use).
Definition integer_in (e : expr) : option Z := match floor_in e with Some (k, true) => Some k | _ => None end.

(** * Operators *)

Fixpoint on_numbers (f : expr -> result) (a : form) : result :=
  match a with Number x => f x | Row parts => collect (map (on_numbers f) parts) | _ => Unknown end.

Fixpoint on_pairs (f : expr -> expr -> result) (a b : form) : result :=
  match a, b with
  | Number x, Number y => f x y
  | Row xs, Row ys => provided (Nat.eqb (length xs) (length ys)) (collect (map2 (on_pairs f) xs ys))
  | _, _ => Unknown
  end.

Definition by_element (f : expr -> expr -> result) (a b : result) : result :=
  bind2 a b (fun a b => match a, b with
                        | Number x, _ => on_numbers (f x) b
                        | _, Number y => on_numbers (fun x => f x y) a
                        | _, _ => on_pairs f a b
                        end).

Definition plainly (o : operator) := by_element (fun x y => a_number (Op o x y)).

Fixpoint equality (a b : form) : option test :=
  match a, b with
  | Number x, Number y => Some (x = y)%test
  | Test t, Test u => Some (t <-> u)%test
  | Row xs, Row ys =>
      if Nat.eqb (length xs) (length ys)
      then fold_right (fun t others => let? t := t in option_map (Both t) others) (Some Top) (map2 equality xs ys)
      else Some Bottom
  | _, _ => None
  end.

Definition equation (way : test -> test) (a b : result) :=
  bind2 a b (fun a b => given (equality a b) (fun t => Value (Test (way t)))).

Definition inequality (r : relation) (a b : result) :=
  bind2 a b (fun a b =>
    taking number_in (Value a) (fun x => taking number_in (Value b) (fun y => Value (Test (Compare r x y))))).

Fixpoint place_of (bits : array) : expr :=
  match bits with [] => 0 | bit :: later => bit * 2 ^ length later + place_of later end.

Definition part_at (parts : list form) (place : expr) : result :=
  given (integer_in place) (fun k => provided (negb (k <? 0)%Z) (given (nth_error parts (Z.to_nat k)) Value)).

Definition indexed (a b : result) : result :=
  bind2 a b (fun a b => taking row_in (Value a) (fun parts =>
    match b with
    | Number place => part_at parts place
    | _ => taking vector_in (Value b) (fun bits =>
        provided (Nat.eqb (length parts) (2 ^ length bits))
          (given (answer_to (fold_right Both Top (map (fun bit => bit = 0 \/ bit = 1)%test bits)))
                 (fun are_bits => provided are_bits (part_at parts (place_of bits)))))
    end)).

Definition ranging (a b : result) : result :=
  bind2 a b (fun a b => taking number_in (Value a) (fun x => taking number_in (Value b) (fun y =>
    given (integer_in x) (fun first => given (integer_in y) (fun last =>
      a_vector (map (fun i => Int (first + Z.of_nat i)) (seq 0 (Z.to_nat (last - first + 1))))))))).

Definition flattened (r : result) := taking (list_in row_in) r (fun rows => Value (Row (concat rows))).
Definition mapped (r : result) (body : result -> result) :=
  taking row_in r (fun parts => collect (map (fun f => body (Value f)) parts)).

Section UnderTests.
  Variable known : list test.

  Definition outcome (t : test) : option bool :=
    match answer_to t with
    | None => if existsb (same_test t) known then Some true
              else if existsb (same_test (~ t)) known then Some false else None
    | found => found
    end.

  (** The sides wait, or a recursion would not end. *)
  Definition choose (t : test) (yes no : unit -> result) :=
    given (outcome t) (fun b => if b then yes tt else no tt).
  Definition defined_if (t : test) (e : expr) := choose t (fun _ => a_number e) (fun _ => No_value).
  Definition depending (r : result) (yes no : unit -> result) := taking test_in r (fun t => choose t yes no).

  Definition quotient_of (x y : expr) := defined_if (~ y = 0) (x / y).

  Definition power_of (x y : expr) : result :=
    match floor_in y with
    | Some (k, true) => if (k <? 0)%Z then quotient_of 1 (x ^ Z.abs_nat k) else a_number (x ^ Z.abs_nat k)
    | Some (_, false) => defined_if (0 < x) (POWER x y)
    | None => given (outcome (0 < x)) (fun is_positive => provided is_positive (a_number (POWER x y)))
    end.

  (** * All of these are right *)

  Variable p : point.

  Fixpoint value_of (f : form) : value :=
    match f with
    | Number e => Num (eval p e)
    | Test t => Truth (passes p t)
    | Row parts => List (map value_of parts)
    | Layer_of l => Layer (layer_at p l)
    | Model_of m => Model (model_at p m)
    end.

  Definition denotes (r : result) (v : value) : Prop :=
    match r with Value f => v = value_of f | No_value => v = undefined | Unknown => True end.

  Lemma given_sound {A} (x : option A) use v :
    (forall y, x = Some y -> denotes (use y) v) -> denotes (given x use) v.
  Proof. destruct x; simpl; auto. Qed.

  Lemma provided_sound fits r v w : denotes r v -> denotes (provided fits r) (if fits then v else w).
  Proof. now destruct fits. Qed.

  Lemma bind_all_sound rs vs body : Forall2 denotes rs vs -> forall use,
    (forall fs, vs = map value_of fs -> denotes (use fs) body) -> denotes (bind_all rs use) (strict vs body).
  Proof.
    induction 1 as [ | [f | | ] v rs vs first _ IH]; intros use rest; simpl in *; subst; auto.
    enough (denotes (bind_all rs (fun fs => use (f :: fs))) (strict vs body)) by now destruct f.
    apply IH. intros fs ->. now apply rest.
  Qed.

  Lemma strict_sound rs vs r body :
    Forall2 denotes rs vs -> denotes (r tt) body -> denotes (bind_all rs (fun _ => r tt)) (strict vs body).
  Proof. intros ? ?. now apply bind_all_sound. Qed.

  Lemma collect_sound rs vs : Forall2 denotes rs vs -> denotes (collect rs) (list_of vs).
  Proof. intros ?. apply bind_all_sound; [easy | now intros fs ->]. Qed.

  Lemma bind2_sound a b v w use op : denotes a v -> denotes b w ->
    (forall f g, denotes (use f g) (op (value_of f) (value_of g))) -> denotes (bind2 a b use) (binary op v w).
  Proof.
    intros first second both.
    destruct a as [f | | ], b as [g | | ]; simpl in *; subst; try easy; [ | now destruct f].
    specialize (both f g). now destruct f, g.
  Qed.

  Definition reads {A B} (read : form -> option A) (reader : value -> option B) (meaning : A -> B) :=
    reader undefined = None /\ forall f x, read f = Some x -> reader (value_of f) = Some (meaning x).

  Lemma reads_number : reads number_in as_number (eval p). Proof. split; [easy | now intros [] ? [= <-]]. Qed.
  Lemma reads_test : reads test_in as_truth (passes p). Proof. split; [easy | now intros [] ? [= <-]]. Qed.
  Lemma reads_row : reads row_in as_elements (map value_of). Proof. split; [easy | now intros [] ? [= <-]]. Qed.
  Lemma reads_layer : reads layer_in as_layer (layer_at p). Proof. split; [easy | now intros [] ? [= <-]]. Qed.

  Lemma reads_list {A B} read reader (meaning : A -> B) :
    reads read reader meaning -> reads (list_in read) (as_list reader) (map meaning).
  Proof.
    intros [_ one]. split; [easy | ]. intros [ | | parts | | ]; try easy. unfold list_in. simpl.
    induction parts as [ | f later IH]; simpl; intros xs; [now intros [= <-] | ].
    destruct (read f) eqn:first, (each_in read later); try easy. intros [= <-].
    now rewrite (one _ _ first), (IH _ eq_refl).
  Qed.

  Lemma taking_sound {A B} read reader (meaning : A -> B) r v use go_on :
    reads read reader meaning -> denotes r v -> (forall x, denotes (use x) (go_on (meaning x))) ->
    denotes (taking read r use) (reading reader v go_on).
  Proof.
    intros [none some] is rest. unfold reading.
    destruct r as [f | | ]; simpl in *; subst; [ | now rewrite none | easy].
    apply given_sound. now intros x ->%some.
  Qed.

  Lemma integer_in_sound e k : integer_in e = Some k -> integer (eval p e) = Some k.
  Proof.
    unfold integer_in. destruct (floor_in e) as [[? []] | ] eqn:found; try easy. intros [= <-].
    apply (floor_in_sound p _ _ _ found).
  Qed.

  Lemma whole_sound e use go_on :
    (forall k, denotes (use k) (go_on k)) -> denotes (given (integer_in e) use) (with_integer (eval p e) go_on).
  Proof. intros ?. apply given_sound. unfold with_integer. now intros k ->%integer_in_sound. Qed.

  Lemma vector_sound xs : denotes (a_vector xs) (vector (map (eval p) xs)).
  Proof. unfold vector. simpl. now rewrite !map_map. Qed.

  Ltac by_reading :=
    eapply taking_sound;
    [solve [repeat first [apply reads_number | apply reads_test | apply reads_row | apply reads_list]] | easy
      | intro].

  Lemma on_numbers_sound f op : (forall x, denotes (f x) (op (eval p x))) ->
    forall a, denotes (on_numbers f a) (map_numbers op (value_of a)).
  Proof.
    intros one. apply form_induction; [ | intros []; simpl; auto]. intros parts all. apply collect_sound.
    induction all; now constructor.
  Qed.

  Lemma on_pairs_sound f op : (forall x y, denotes (f x y) (op (eval p x) (eval p y))) ->
    forall a b, denotes (on_pairs f a b) (zip_numbers op (value_of a) (value_of b)).
  Proof.
    intros one. refine (form_induction _ _ _); [ | intros [] ; try easy; intros []; simpl; auto].
    intros xs all [ | | ys | | ]; try easy. simpl. rewrite !length_map. apply provided_sound, collect_sound.
    revert ys. induction all; intros []; constructor; auto.
  Qed.

  Lemma by_element_sound f op : (forall x y, denotes (f x y) (op (eval p x) (eval p y))) ->
    forall a b v w, denotes a v -> denotes b w -> denotes (by_element f a b) (arithmetic op v w).
  Proof.
    intros one a b v w ? ?. apply bind2_sound; try easy. intros g h.
    pose proof (on_pairs_sound f op one g h) as pairs.
    destruct g as [x | | | | ]; [now apply (on_numbers_sound (f x)) | ..]; destruct h as [y | | | | ];
      try exact pairs; try easy.
    now apply (on_numbers_sound (fun x => f x y) (fun x => op x (eval p y)) (fun x => one x y) (Row _)).
  Qed.

  Lemma plainly_sound o a b v w : denotes a v -> denotes b w ->
    match o with
    | Add => denotes (plainly o a b) (add v w) | Sub => denotes (plainly o a b) (subtract v w)
    | Mul => denotes (plainly o a b) (multiply v w) | _ => True
    end.
  Proof. destruct o; try easy; now apply by_element_sound. Qed.

  Lemma each_sound f op r v : (forall x, denotes (f x) (op (eval p x))) -> denotes r v ->
    denotes (bind r (on_numbers f)) (map_numbers op v).
  Proof. destruct r; simpl; intros ? is; subst; try easy. now apply on_numbers_sound. Qed.

  Lemma negative_sound r v : denotes r v -> denotes (bind r (on_numbers (fun x => a_number (- x)))) (negative v).
  Proof.
    intros is. pose proof (each_sound (fun x => a_number (- x)) (fun x => - x) r v (fun _ => eq_refl) is).
    destruct r as [[] | | ]; simpl in is; now subst.
  Qed.

  Lemma equality_sound a : forall b t, equality a b = Some t ->
    comparable (value_of a) (value_of b) = true /\ same (value_of a) (value_of b) = passes p t.
  Proof.
    revert a. refine (form_induction _ _ _); [ | intros []; try easy; now intros [] ? [= <-]].
    intros xs all [ | | ys | | ]; try easy. simpl. rewrite !length_map.
    destruct Nat.eqb; [ | now intros ? [= <-]].
    revert ys. induction all as [ | x xs one _ IH]; intros [ | y ys] t; simpl; try now intros [= <-].
    specialize (one y). specialize (IH ys). destruct (equality x y); [ | easy].
    destruct (fold_right _ _ _); [ | easy].
    intros [= <-]. destruct (one _ eq_refl) as [-> ->], (IH _ eq_refl) as [-> ->]. easy.
  Qed.

  Lemma equal_sound a b v w : denotes a v -> denotes b w -> denotes (equation (fun t => t) a b) (equal v w).
  Proof.
    intros ? ?. apply bind2_sound; try easy. intros f g. apply given_sound. now intros t [-> ->]%equality_sound.
  Qed.

  Lemma unequal_sound a b v w : denotes a v -> denotes b w -> denotes (equation Negate a b) (unequal v w).
  Proof.
    intros ? ?. apply bind2_sound; try easy. intros f g. apply given_sound. now intros t [-> ->]%equality_sound.
  Qed.

  Lemma order_sound r a b v w : denotes a v -> denotes b w ->
    denotes (inequality r a b)
            (order match r with Eq => eq | Lt => Rlt | Le => Rle | Gt => Rgt | Ge => Rge end v w).
  Proof. intros ? ?. apply bind2_sound; try easy. intros f g. do 2 by_reading. now destruct r. Qed.

  Lemma part_at_sound parts place :
    denotes (part_at parts place) (with_integer (eval p place) (element (map value_of parts))).
  Proof.
    apply whole_sound. intros k. unfold element. destruct (k <? 0)%Z; [easy | ]. apply given_sound.
    now intros f found%(map_nth_error value_of); apply nth_error_nth.
  Qed.

  Lemma index_sound a b v w : denotes a v -> denotes b w -> denotes (indexed a b) (index v w).
  Proof.
    intros ? ?. apply bind2_sound; try easy. intros f g. by_reading.
    destruct g; try easy; [apply part_at_sound | ].
    change (value_of (Row ?l)) with (List (map value_of l)) at 1. cbv iota. by_reading.
    rewrite !length_map. apply provided_sound, given_sound. intros [] are_bits%(answer_to_sound p); [ | easy].
    match goal with bits : list expr |- _ => rename bits into digits end. rewrite branch_yes.
    - replace (position_of _) with (eval p (place_of digits)); [apply part_at_sound | ].
      clear. induction digits; simpl; rewrite ?length_map; now f_equal.
    - clear -are_bits. induction digits; simpl in *; tauto.
  Qed.

  Lemma range_sound a b v w : denotes a v -> denotes b w -> denotes (ranging a b) (Values.range v w).
  Proof.
    intros ? ?. apply bind2_sound; try easy. intros f g. do 2 by_reading. do 2 (apply whole_sound; intro).
    unfold integers_between, vector. simpl. now rewrite !map_map.
  Qed.

  Lemma flatten_sound r v : denotes r v -> denotes (flattened r) (flatten v).
  Proof. intros ?. by_reading. simpl. now rewrite concat_map. Qed.

  Lemma comprehension_sound r v f body :
    denotes r v -> (forall s x, denotes s x -> denotes (f s) (body x)) ->
    denotes (mapped r f) (comprehension v body).
  Proof.
    intros ? one. by_reading. apply collect_sound.
    match goal with parts : list form |- _ => induction parts end; constructor; [now apply one | easy].
  Qed.

  Lemma a_test_sound r v : denotes r v -> denotes (taking test_in r (fun t => Value (Test t))) (a_test v).
  Proof. intros ?. now by_reading. Qed.

  Lemma negation_sound r v : denotes r v -> denotes (taking test_in r (fun t => Value (Test (~ t)))) (negation v).
  Proof. intros ?. now by_reading. Qed.

  Hypothesis all_pass : Forall (passes p) known.

  Lemma outcome_sound t b : outcome t = Some b -> if b then passes p t else ~ passes p t.
  Proof.
    assert (listed : forall t, existsb (same_test t) known = true -> passes p t).
    { intros ? (u & ? & ->%same_test_equal)%existsb_exists. now apply (proj1 (Forall_forall _ _) all_pass). }
    unfold outcome. destruct (answer_to t) eqn:found; [intros [= <-]; now apply answer_to_sound | ].
    destruct (existsb (same_test t) known) eqn:yes; [intros [= <-]; auto | ].
    destruct (existsb (same_test (~ t)) known) eqn:no; [intros [= <-]; exact (listed _ no) | easy].
  Qed.

  Lemma choose_sound t yes no v w :
    denotes (yes tt) v -> denotes (no tt) w -> denotes (choose t yes no) (branch (passes p t) v w).
  Proof.
    intros ? ?. apply given_sound. intros [] ?%outcome_sound; [now rewrite branch_yes | now rewrite branch_no].
  Qed.

  Lemma defined_if_sound t e : denotes (defined_if t e) (branch (passes p t) (Num (eval p e)) undefined).
  Proof. now apply choose_sound. Qed.

  Lemma conditional_sound r test yes no v w :
    denotes r test -> denotes (yes tt) v -> denotes (no tt) w ->
    denotes (depending r yes no) (conditional test v w).
  Proof. intros ? ? ?. by_reading. now apply choose_sound. Qed.

  Lemma quotient_sound x y : denotes (quotient_of x y) (quotient (eval p x) (eval p y)).
  Proof. exact (defined_if_sound (~ y = 0) (x / y)). Qed.

  Lemma power_sound x y : denotes (power_of x y) (real_power (eval p x) (eval p y)).
  Proof.
    unfold power_of. destruct (floor_in y) as [[k is_whole] | ] eqn:found.
    - unfold real_power, integer_power. rewrite (proj2 (floor_in_sound p _ _ _ found)).
      destruct is_whole;
        [destruct (k <? 0)%Z; [apply (quotient_sound 1) | easy] | exact (defined_if_sound (0 < x) _)].
    - apply given_sound. intros [] ?%outcome_sound; [now apply power_of_positive | easy].
  Qed.
End UnderTests.
