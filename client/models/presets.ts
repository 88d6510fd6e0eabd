import { endpointAddress } from '../../core/remote/endpoint-url';

export interface Preset {
  readonly label: string;
  readonly baseUrl: string;
  /** Local servers are asked first, and the user only if they want a key. */
  readonly needsKey: boolean;
}

export const PRESETS: readonly Preset[] = [
  { label: 'OpenAI', baseUrl: 'https://api.openai.com/v1', needsKey: true },
  { label: 'Anthropic', baseUrl: 'https://api.anthropic.com/v1', needsKey: true },
  {
    label: 'Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    needsKey: true,
  },
  { label: 'Ollama', baseUrl: 'http://localhost:11434/v1', needsKey: false },
  { label: 'llama.cpp', baseUrl: 'http://localhost:8080/v1', needsKey: false },
];

/** Each Azure customer has a host of their own, which takes this word's place. */
export const AZURE_RESOURCE = 'RESOURCE';
export const AZURE_URL = `https://${AZURE_RESOURCE}.openai.azure.com/openai/v1`;

export function presetAt(baseUrl: string): Preset | undefined {
  const address = endpointAddress(baseUrl);
  return PRESETS.find((preset) => preset.baseUrl === address);
}
