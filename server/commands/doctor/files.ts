import { type Check, diagnose, note, ok } from './findings.ts';

/** Resolves to whether the store exists. */
type Probe = () => Promise<boolean>;

export async function* checkFolder(folder: string, probe: Probe): Check {
  try {
    yield ok(`They ${(await probe()) ? 'are' : 'will be'} kept in ${folder}.`);
  } catch (error) {
    yield diagnose(error, [], 'Set DATA_DIR to a folder that this user can write to.');
  }
}

export async function* checkBucket(bucket: string, probe: Probe): Check {
  try {
    yield (await probe())
      ? ok(`The bucket ${bucket} can be read.`)
      : note(`There is no bucket ${bucket} yet. The first upload will create it.`);
  } catch (error) {
    yield diagnose(
      error,
      [
        [/InvalidAccessKeyId/, 'The store does not know S3_ACCESS_KEY_ID. Correct it.'],
        [/SignatureDoesNotMatch/, 'The store refuses S3_SECRET_ACCESS_KEY. Correct it.'],
        [/AccessDenied/, 'Let this key list, read, write and delete in the bucket.'],
        [/AuthorizationHeaderMalformed|Redirect/, "Set S3_REGION to the bucket's region."],
        [/RequestTimeTooSkewed/, "Set this machine's clock right."],
      ],
      'The store does not answer. Start it, or correct S3_ENDPOINT.',
    );
  }
}
