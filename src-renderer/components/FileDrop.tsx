import { useWindowEvent } from '@mantine/hooks';
import { type JSX, useState } from 'react';
import classes from './FileDrop.module.css';

interface FileDropProps {
  /** Shown over the screen while files are dragged across it. */
  hint: string;
  onFiles: (files: File[]) => void;
}

/** While it is mounted, the whole window takes dropped files. */
export function FileDrop({ hint, onFiles }: FileDropProps): JSX.Element | null {
  const [dragging, setDragging] = useState(false);
  useWindowEvent('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setDragging(true);
  });
  useWindowEvent('dragleave', (event) => {
    if (event.relatedTarget === null) setDragging(false);
  });
  useWindowEvent('drop', (event) => {
    setDragging(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    onFiles([...event.dataTransfer.files]);
  });
  return dragging ? <div className={classes.overlay}>{hint}</div> : null;
}
