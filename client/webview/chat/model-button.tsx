import type { ModelLabel } from '../../../core/chat/protocol';
import { Icon } from '../shared/icon';
import { post } from './host';

export function ModelButton({ model }: { readonly model: ModelLabel }) {
  return (
    <button
      type="button"
      class="quiet-button"
      title={`${model.detail}. Select a model`}
      onClick={() => post({ type: 'pick-model' })}
    >
      <span class="visually-hidden">Model: </span>
      <span class="clipped">{model.label}</span>
      <Icon name="chevron-down" />
    </button>
  );
}
