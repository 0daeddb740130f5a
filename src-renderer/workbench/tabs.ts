import { type ComponentType, lazy } from 'react';

interface WorkbenchTab {
  id: string;
  label: string;
  Component: ComponentType;
}

/** The views of a campaign beside Steer, each loaded when it is first opened. */
export const WORKBENCH_TABS: WorkbenchTab[] = [
  {
    id: 'analysis',
    label: 'Analysis',
    Component: lazy(async () => ({ default: (await import('./analysis/Analysis.tsx')).Analysis })),
  },
  {
    id: 'explore',
    label: 'Explore',
    Component: lazy(async () => ({ default: (await import('./explore/Explore.tsx')).Explore })),
  },
  {
    id: 'insight',
    label: 'Insight',
    Component: lazy(async () => ({ default: (await import('./insight/Insight.tsx')).Insight })),
  },
  {
    id: 'journal',
    label: 'Journal',
    Component: lazy(async () => ({ default: (await import('./journal/Journal.tsx')).Journal })),
  },
];
