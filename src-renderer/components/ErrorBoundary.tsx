import { Component, type ReactNode } from 'react';
import { messageOf } from '../../src-shared/errors.ts';
import { Failed } from './States.tsx';

interface State {
  message: string | null;
}

export class ErrorBoundary extends Component<{ children: ReactNode }, State> {
  override state: State = { message: null };

  static getDerivedStateFromError(error: unknown): State {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === null) return this.props.children;
    return (
      <Failed
        title="This view could not be drawn. Your campaigns are safe."
        message={this.state.message}
        onRetry={() => location.reload()}
      />
    );
  }
}
