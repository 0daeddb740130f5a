import { Button, type ButtonProps, FileButton } from '@mantine/core';
import { IconFolderOpen } from '@tabler/icons-react';
import { type JSX, useRef } from 'react';

interface OpenFileButtonProps extends ButtonProps {
  /** Such as `.yaml,.yml`; any file when left out. */
  accept?: string;
  multiple?: boolean;
  onFile: (...files: File[]) => void;
}

export function OpenFileButton({ accept, multiple, onFile, ...button }: OpenFileButtonProps): JSX.Element {
  const reset = useRef<() => void>(null);
  function picked(choice: File | File[] | null): void {
    const files = [choice ?? []].flat();
    if (files.length > 0) onFile(...files);
    // Otherwise the same file, once mended, could not be picked again.
    reset.current?.();
  }
  return (
    <FileButton accept={accept} multiple={multiple} onChange={picked} resetRef={reset}>
      {({ onClick }) => (
        <Button variant="default" leftSection={<IconFolderOpen size={16} />} onClick={onClick} {...button} />
      )}
    </FileButton>
  );
}
