import { Component, type ReactNode, Suspense } from 'react';
import { messageOf } from '../../src-shared/errors.ts';
import { Failed, Loading } from './States.tsx';

interface State {
  message: string | null;
}

/** Stands in for a view while its code loads, or if it cannot be drawn. */
export class ErrorBoundary extends Component<{ children: ReactNode }, State> {
  override state: State = { message: null };

  static getDerivedStateFromError(error: unknown): State {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === null) return <Suspense fallback={<Loading />}>{this.props.children}</Suspense>;
    return (
      <Failed
        title="This view could not be drawn. Your campaigns are safe."
        message={this.state.message}
        onRetry={() => location.reload()}
      />
    );
  }
}
