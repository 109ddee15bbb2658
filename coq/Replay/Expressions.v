(** Expressions in numbered real variables, as data that a proof checker can compute with. *)

From Coq Require Export Bool ZArith Reals List.
From Coq Require Import Lia.
Export ListNotations.
Local Open Scope R_scope.

(** [Kept] changes no value. It makes an atom of its argument, which no rewriting enters. *)
Inductive function := Opp | Inv | Exp | Ln | Abs | Sqrt | Pow (n : nat) | Kept.
Inductive operator := Add | Sub | Mul | Div | Min | Max | Rpow.

Inductive expr :=
| Int (k : Z) | Size (n : nat) | Var (i : nat)
| Call (f : function) (a : expr)
| Op (o : operator) (a b : expr).

Definition point := nat -> R.

Fixpoint eval (at' : point) (e : expr) : R :=
  match e with
  | Int k => IZR k
  | Size n => INR n
  | Var i => at' i
  | Call f a =>
      let x := eval at' a in
      match f with
      | Opp => - x | Inv => / x | Exp => exp x | Ln => ln x | Abs => Rabs x | Sqrt => sqrt x | Pow n => x ^ n
      | Kept => x
      end
  | Op o a b =>
      let x := eval at' a in
      let y := eval at' b in
      match o with
      | Add => x + y | Sub => x - y | Mul => x * y | Div => x / y
      | Min => Rmin x y | Max => Rmax x y | Rpow => Rpower x y
      end
  end.

(** * Notation *)

Declare Scope expr_scope.
Delimit Scope expr_scope with expr.
Bind Scope expr_scope with expr.

Definition integer_literal (k : Z) := Int k.
Definition literal_of (e : expr) := match e with Int k => Some k | _ => None end.
Number Notation expr integer_literal literal_of : expr_scope.

Infix "+" := (Op Add) : expr_scope.
Infix "-" := (Op Sub) : expr_scope.
Infix "*" := (Op Mul) : expr_scope.
Infix "/" := (Op Div) : expr_scope.
Notation "- a" := (Call Opp a) : expr_scope.
Notation "/ a" := (Call Inv a) : expr_scope.
Notation "a ^ n" := (Call (Pow n%nat) a) : expr_scope.
Notation EXP := (Call Exp).
Notation LN := (Call Ln).
Notation ABS := (Call Abs).
Notation SQRT := (Call Sqrt).
Notation KEPT := (Call Kept).
Notation MIN := (Op Min).
Notation MAX := (Op Max).
Notation POWER := (Op Rpow).

(** * Comparison. Unlike [&&], [if] does not compute what it does not need. *)

Notation "a &&& b" := (if a then b else false) (at level 40, left associativity).
Notation "a ||| b" := (if a then true else b) (at level 50, left associativity).

Lemma both_true (a b : bool) : a &&& b = true -> a = true /\ b = true.
Proof. now destruct a. Qed.

Lemma either_true (a b : bool) : a ||| b = true -> a = true \/ b = true.
Proof. destruct a; auto. Qed.

Ltac split_tests := repeat match goal with all : _ &&& _ = true |- _ => apply both_true in all as [? ?] end.

Definition same_function (f g : function) : bool :=
  match f, g with
  | Opp, Opp | Inv, Inv | Exp, Exp | Ln, Ln | Abs, Abs | Sqrt, Sqrt | Kept, Kept => true
  | Pow n, Pow m => Nat.eqb n m
  | _, _ => false
  end.

Definition same_operator (o p : operator) : bool :=
  match o, p with
  | Add, Add | Sub, Sub | Mul, Mul | Div, Div | Min, Min | Max, Max | Rpow, Rpow => true
  | _, _ => false
  end.

(** Long sums lean to the left, so their right operands tell them apart sooner. *)
Fixpoint alike (x y : expr) : bool :=
  match x with
  | Int k => match y with Int l => Z.eqb k l | _ => false end
  | Size n => match y with Size m => Nat.eqb n m | _ => false end
  | Var i => match y with Var j => Nat.eqb i j | _ => false end
  | Call f a => match y with Call g b => same_function f g &&& alike a b | _ => false end
  | Op o a b => match y with Op p c d => same_operator o p &&& alike b d &&& alike a c | _ => false end
  end.

Lemma alike_equal x : forall y, alike x y = true -> x = y.
Proof.
  induction x as [ | | | f a IH | o a IHa b IHb]; intros [ | | | g c | p c d]; simpl; try easy; intros same.
  - f_equal. now apply Z.eqb_eq.
  - f_equal. now apply Nat.eqb_eq.
  - f_equal. now apply Nat.eqb_eq.
  - split_tests. f_equal; auto. destruct f, g; try easy. f_equal. now apply Nat.eqb_eq.
  - split_tests. f_equal; auto. now destruct o, p.
Qed.

(** * Variables *)

Fixpoint mentions (chosen : nat -> bool) (e : expr) : bool :=
  match e with
  | Var i => chosen i
  | Call _ a => mentions chosen a
  | Op _ a b => mentions chosen a ||| mentions chosen b
  | _ => false
  end.

Definition agree_but (chosen : nat -> bool) (p q : point) := forall i, chosen i = false -> p i = q i.

Lemma eval_unmentioned chosen p q e : agree_but chosen p q -> mentions chosen e = false -> eval p e = eval q e.
Proof.
  intros agree. induction e as [ | | | f a IH | o a IHa b IHb]; simpl; auto; intros absent.
  - now rewrite IH.
  - destruct (mentions chosen a); [easy | now rewrite IHa, IHb].
Qed.

Lemma eval_alike p q e : (forall i, p i = q i) -> eval p e = eval q e.
Proof. intros agree. induction e; simpl; now rewrite ?IHe, ?IHe1, ?IHe2. Qed.

Fixpoint replace (by' : nat -> expr) (e : expr) : expr :=
  match e with
  | Var i => by' i
  | Call f a => Call f (replace by' a)
  | Op o a b => Op o (replace by' a) (replace by' b)
  | _ => e
  end.

Lemma eval_replace p by' e : eval p (replace by' e) = eval (fun i => eval p (by' i)) e.
Proof. induction e; simpl; now rewrite ?IHe, ?IHe1, ?IHe2. Qed.

(** Values for the variables from [first] on. *)
Definition values_from (first : nat) (values : list expr) (i : nat) : expr :=
  if Nat.leb first i then nth (i - first) values (Var i) else Var i.
