(** sh.universal *)

From Boltzcheck Require Import SharingStep Universal.

Lemma slice_to_end xs start : (start <= length xs)%nat ->
  slice (vector xs) (INR start) (INR (length xs)) = vector (skipn start xs).
Proof.
  intros within. unfold slice. evaluate.
  rewrite (range_counts start (length xs - start)); [ | easy | rewrite plus_INR, minus_INR by easy; lra].
  each (fun i => nth i xs 0) at i. f_equal. clear within. revert xs.
  induction start as [ | start IH]; intros xs; [rewrite Nat.sub_0_r; apply by_position | ].
  destruct xs; [easy | ]. rewrite <- seq_shift, map_map. apply IH.
Qed.

Lemma nonzero_count n : 2 ^ n - 1 = INR (length (nonzero_states n)).
Proof. rewrite <- INR_power_of_two, <- states_count, states_from_zero. cbn [length]. rewrite S_INR. lra. Qed.

Lemma zero_state n : In (repeat 0 n) (states n).
Proof. rewrite states_from_zero. now left. Qed.

Lemma nonzero_within n : incl (nonzero_states n) (states n).
Proof. now intros v [? _]%in_select. Qed.

Lemma sharing_odds_value n T i : is_positive_law n T -> (i < length (nonzero_states n))%nat ->
  sharing_odds (vector (map T (states n))) (INR (S i)) = Num (odds_at T (repeat 0 n) (nonzero_states n) i).
Proof.
  intros [positive _] ?. pose proof (nonzero_within n) as within. pose proof (zero_state n).
  assert (0 < T (nth i (nonzero_states n) [])) by now apply positive, within, nth_In.
  assert (0 < T (repeat 0 n) + total (map T (skipn (S i) (nonzero_states n)))).
  { apply (left_positive n); try easy. rewrite <- (firstn_skipn (S i) (nonzero_states n)) in within.
    now apply incl_app_inv in within. }
  unfold sharing_odds. rewrite states_from_zero, len_vector, add_numbers, <- S_INR, slice_to_end by by_sizes.
  rewrite (index_vector _ O), index_vector, !nth_table, skipn_map by by_sizes. cbn [nth].
  change (skipn (S (S i)) (_ :: ?others)) with (skipn (S i) others). now evaluate.
Qed.

Lemma network_for_value n T (w : R) : is_positive_law n T ->
  network_for (vector (map T (states n))) (INR n) w =
    Model (network n T (repeat 0 n) (nonzero_states n) w).
Proof.
  intros law. pose proof (zero_state n) as has_zero. unfold network_for, nonzero_vectors. evaluate.
  each (fun v : list R => v) at v with (fun v => total v > 0). rewrite map_id, nonzero_count, range_up_to.
  fold (nonzero_states n). set (odds := odds_at T (repeat 0 n) (nonzero_states n)).
  each (fun i => odds (Nat.pred i)) at i.
  2: destruct i; [exfalso | apply sharing_odds_value; [easy | ]]; by_sizes.
  rewrite <- seq_shift, map_map. cbn [Nat.pred]. unfold odds_network. evaluate.
  each (fun i => step n (repeat 0 n) (nth i (nonzero_states n) []) (odds i) w) at i.
  - unfold layers at 1. rewrite flatten_tables. apply (sbn_model _ (steps n T _ _ w)), (stacked_fit _ _ n).
    rewrite size_map, repeat_length. now apply steps_stacked.
  - rewrite sharing_layers_value; [ | easy | apply nonzero_within, nth_In; by_sizes].
    rewrite (nth_indep _ 0 (odds O)), (map_nth odds), seq_nth by by_sizes. reflexivity.
Qed.

Lemma widest_layer {A} n (others : list A) : others <> [] ->
  Builtin.max (vector (map INR (n :: flat_map (fun _ => [S n; S n; n]) others))) = Num (INR n + 1).
Proof.
  unfold Builtin.max, Builtin.of_nonempty. rewrite read_vector.
  destruct others as [ | first others]; [easy | intros _].
  cbn [flat_map app map fold_left]. rewrite S_INR, (Rmax_right (INR n)), !(Rmax_left (INR n + 1)) by lra.
  f_equal.
  induction others; [easy | ]. cbn [flat_map app map fold_left].
  now rewrite S_INR, !(Rmax_left (INR n + 1)) by lra.
Qed.

Theorem sh_universal_proof : sh_universal.
Proof.
  intros n. unfold sh_universal_at. take has_units. take P law. take epsilon positive.
  pose proof (zero_state n) as has_zero. pose proof (pow_lt 2 n ltac:(lra)).
  apply (let_be (vector (map (smooth n P epsilon) (states n)))); [ | easy | ].
  { unfold smoothed. rewrite len_vector, size_map, states_count, INR_power_of_two. now evaluate. }
  apply (show_eventually upward _ Builtin.inf eq_refl _ (universal_approximation n P epsilon law positive)).
  intros w within. rewrite network_for_value by now apply smooth_law. unfold approximates. evaluate.
  cbn [layer_widths network]. fold width. rewrite steps_widths, size_map, repeat_length, nonzero_count.
  apply show_both; [ | apply show_both].
  - unfold holds. cbn [length]. rewrite S_INR. f_equal. clear.
    induction (nonzero_states n); cbn [flat_map app length]; rewrite ?S_INR; simpl INR; lra.
  - rewrite widest_layer; [easy | ]. intros none. pose proof (nonzero_count n) as count.
    rewrite none in count.
    destruct n; simpl in has_units, count; [ | pose proof (pow_R1_Rle 2 n)]; lra.
  - cbn [Builtin.marginal reading Builtin.as_model]. rewrite network_law by easy. unfold tv. now evaluate.
Qed.
