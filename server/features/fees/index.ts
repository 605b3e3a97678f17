export { storeChargebacks, sumLostChargebacks } from './chargebacks.ts';
export { recheckFee, storeFees, sweepFees } from './fees.ts';
