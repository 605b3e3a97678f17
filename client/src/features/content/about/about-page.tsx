import type { ReactNode } from 'react';
import { useSite, useTitle } from '../../../lib/site.ts';
import { PageHeading } from '../../../ui/page-heading.tsx';
import styles from './about-page.module.css';
import { AboutText } from './about-text.tsx';

const BUILT_IN = {
  src: '/shell/about.svg',
  alt: 'A hooded gremlin artist scribbling on a tablet by candlelight',
};

export function AboutPage(): ReactNode {
  useTitle('About');
  const { aboutLinks, aboutPicture, artistName } = useSite();
  return (
    <>
      <PageHeading title="ABOUT">Meet the thing that lives down here.</PageHeading>
      <div className={styles.layout}>
        <img
          className={styles.portrait}
          src={aboutPicture ?? BUILT_IN.src}
          alt={aboutPicture ? artistName : BUILT_IN.alt}
          width={480}
          height={480}
        />
        <ul className={styles.signs} aria-label="Elsewhere">
          {aboutLinks.map(({ label, url }, index) => (
            <li key={index}>
              <a className={styles.sign} href={url} target="_blank" rel="noopener noreferrer">
                <span>{label}</span>
                <span className="visually-hidden"> (opens in a new tab)</span>
              </a>
            </li>
          ))}
        </ul>
        <div className={styles.words}>
          <AboutText />
        </div>
      </div>
    </>
  );
}
