import { Button, type ButtonProps, FileButton } from '@mantine/core';
import { IconFolderOpen } from '@tabler/icons-react';
import { type JSX, useRef } from 'react';

interface OpenFileButtonProps extends ButtonProps {
  /** Such as `.yaml,.yml`; any file when left out. */
  accept?: string;
  onFile: (file: File) => void;
}

export function OpenFileButton({ accept, onFile, ...button }: OpenFileButtonProps): JSX.Element {
  const reset = useRef<() => void>(null);
  function picked(file: File | null): void {
    if (file) onFile(file);
    // Otherwise the same file, once mended, could not be picked again.
    reset.current?.();
  }
  return (
    <FileButton accept={accept} onChange={picked} resetRef={reset}>
      {({ onClick }) => (
        <Button variant="default" leftSection={<IconFolderOpen size={16} />} onClick={onClick} {...button} />
      )}
    </FileButton>
  );
}
