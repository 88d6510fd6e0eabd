import type { Activity } from '../../../core/chat/protocol';
import { Icon } from '../shared/icon';
import { SecondaryButton } from './controls';
import { post } from './host';
import { ResultForm, VerdictForm } from './result-form';
import { WalkForm } from './walk-form';

/** What follows the last entry: the work under way, or what the person can do next. */
export function CurrentActivity({ activity }: { readonly activity: Activity }) {
  switch (activity.kind) {
    case 'listening':
      return null;
    case 'replying':
      return (
        <>
          {activity.text && <p class="speech">{activity.text}</p>}
          <Working text={activity.wait ?? 'Replying…'} />
        </>
      );
    case 'running-tool':
      return <Working text={`Calling ${activity.name}…`} />;
    case 'asking-result': {
      const { question } = activity;
      const Question = question.hasVerdict ? VerdictForm : ResultForm;
      return <Question key={JSON.stringify(question)} question={question} />;
    }
    case 'walking':
      return <WalkForm key={activity.step.id} step={activity.step} />;
    case 'failed':
      return <NextStep icon="refresh" label="Retry" intent="continue" />;
    case 'paused':
      return <NextStep icon="debug-continue" label="Continue" intent="continue" />;
    case 'ended':
      return <NextStep icon="debug-restart" label="Start Over" intent="restart" />;
  }
}

function Working({ text }: { readonly text: string }) {
  return (
    <div class="step muted" role="status">
      <Icon name="loading" spins />
      <p>{text}</p>
    </div>
  );
}

interface NextStepProps {
  readonly icon: string;
  readonly label: string;
  readonly intent: 'continue' | 'restart';
}

function NextStep({ icon, label, intent }: NextStepProps) {
  return (
    <div class="actions">
      <SecondaryButton icon={icon} onClick={() => post({ type: intent })}>
        {label}
      </SecondaryButton>
    </div>
  );
}
