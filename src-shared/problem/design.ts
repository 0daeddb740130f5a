import { z } from 'zod';
import type { NamedSection, Section, Surfaces } from '../airfoil/section.ts';
import type { Condition, FlowCase } from '../flow.ts';

/** Variable names to values. */
export const designSchema = z.record(z.string(), z.number());
export type Design = z.infer<typeof designSchema>;

/** Something to plot against or to bound: a variable, or a feature measured on the shape. */
export interface Axis {
  kind: 'variable' | 'feature';
  name: string;
  /** In a designer's words, such as "Camber position". */
  label: string;
  /** The unit of the values as they are, such as "% c"; empty for none. */
  unit: string;
  /** A variable's bounds, or the span that a feature can reach. */
  min: number;
  max: number;
  /** Absent when continuous. */
  step?: number;
}

/** How one limit stands. `slack` is relative to the limit's scale, and negative when it is broken. */
export interface Margin {
  label: string;
  unit: string;
  value: number;
  side: 'min' | 'max';
  bound: number;
  /** The value asked for, where `bound` is one edge of an exact limit's tolerance. */
  exactly?: number;
  slack: number;
}

/** Smooth functions of a design that are each to be at least 0. */
export interface Inequalities {
  values: number[];
  /** For each unit of each variable. */
  gradients(): Float64Array[];
}

export interface LabelledInequalities extends Inequalities {
  /** The limit that each belongs to. */
  labels(): string[];
}

/**
 * How a search is to meet a limit on a count of reversals or ripples: with its changes at these places, or with at
 * most so many, placed as suits the shape at hand. Infinity leaves the count free.
 */
export type Pattern = number[] | number;

export interface Roughness {
  value: number;
  /** For each unit of each variable. */
  gradient(): Float64Array;
}

export interface Baseline extends NamedSection {
  surfaces: Surfaces;
  /** The design closest to it, where the family has one. */
  design: Design | null;
}

/** All that the rest of the program knows of a problem's shapes. */
export interface DesignSpace {
  variables: Axis[];
  features: Axis[];
  /** The axes to reason in: NACA digits and free angles, but features in place of CST weights. */
  designerAxes: Axis[];
  /** For each operating point, its free angles and lift. */
  pointVariables: Axis[][];
  baseline: Baseline | null;
  /** The design closest to the baseline, or the middle of the bounds with none. It may break a limit. */
  home: Design;
  /** The number of designs when every variable is stepped, or null. */
  gridSize: number | null;
  /** The outline that is solved, drawn and exported, with the flap neutral. */
  section(design: Design): Section;
  surfaces(design: Design): Surfaces;
  conditions(design: Design): Condition[];
  cases(design: Design): FlowCase[];
  /** The baseline's own coordinates at these free angles and lifts. Those left out are neutral. */
  baselineCases(settings: Design): FlowCase[];
  /** The value of every variable and feature, by name. */
  measure(design: Design): Record<string, number>;
  /** Whether it lies within the bounds and on the steps, as an imported design need not. */
  holds(design: Design): boolean;
  /** The limits that need no solver, buildability among them, and any bound that the design is beyond. */
  geometricMargins(design: Design): Margin[];
  /** Whether every geometric limit holds: the fast form of `geometricMargins`. */
  admits(design: Design): boolean;
  /**
   * The geometric limits for a search: station by station, a little stricter, and as many for any design.
   * Each limit on a count may be given a pattern.
   */
  inequalities(design: Design, patterns?: Pattern[]): LabelledInequalities;
  /** For each limit on a count, the patterns that meet it by keeping some of this design's changes. */
  patterns(design: Design): number[][][];
  /** For each limit on a count, the pattern that adds no ripple to this design. */
  counts(design: Design): number[];
  /** How unfair a free form's curvature is, for a search to put a price on; 0 for other shapes. */
  roughness(design: Design): Roughness;
  /** What a change of the variables costs, flat and row-major. A smooth change of shape is cheap. */
  stiffness: Float64Array;
  /** A snapped design within the geometric limits, close to this one; null when the limits leave none. */
  repair(design: Design): Design | null;
  /** Clamps to the bounds and rounds to the steps. A variable that is left out takes its `home` value. */
  snap(design: Design): Design;
  /** Equal for equal designs. */
  key(design: Design): string;
  /** The design with these axes at these values, by the smallest change of shape. */
  moveTo(design: Design, targets: Record<string, number>): Design;
  /** A short name, such as "NACA 6409, α 5°". */
  label(design: Design): string;
}
