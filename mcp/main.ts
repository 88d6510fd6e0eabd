import { serve } from './serve';

// The editor starts this. It names no endpoint, so no code that asks a model is bundled.
serve(process.argv[2] ?? '.');
