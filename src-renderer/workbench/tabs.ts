import type { ComponentType } from 'react';

interface WorkbenchTab {
  id: string;
  label: string;
  Component: ComponentType;
}

/** The views of a campaign beside Steer, each loaded when it is first opened. */
export const WORKBENCH_TABS: WorkbenchTab[] = [];
