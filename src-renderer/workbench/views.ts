import { lazy } from 'react';

// Each view is loaded when it is first opened.
export const Analysis = lazy(async () => ({ default: (await import('./analysis/Analysis.tsx')).Analysis }));
export const Explore = lazy(async () => ({ default: (await import('./explore/Explore.tsx')).Explore }));
export const Insight = lazy(async () => ({ default: (await import('./insight/Insight.tsx')).Insight }));
export const Journal = lazy(async () => ({ default: (await import('./journal/Journal.tsx')).Journal }));
