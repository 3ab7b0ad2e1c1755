import { serve } from '../../threads.js';
import { readTranscripts } from './read.js';

void serve(readTranscripts);
