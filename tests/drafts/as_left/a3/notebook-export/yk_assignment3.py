#!/usr/bin/env python
# coding: utf-8

# In[1]:


import os, string
from collections import Counter


# In[14]:


os.chdir('/Users/me/Documents/spring quarter/ling471/aclImdb/train')


# In[15]:


def tag(p):
    c = Counter(open(p, encoding='utf-8').read().translate(str.maketrans('','',string.punctuation)).split())
    if c['good'] > c['bad']: return 'POSITIVE'
    if c['bad'] > c['good']: return 'NEGATIVE'
    return 'NONE'


# In[22]:


pos = Counter(tag('pos/' + f) for f in os.listdir('pos') if f.endswith('.txt'))
pos


# In[23]:


neg = Counter(tag('neg/' + f) for f in os.listdir('neg') if f.endswith('.txt'))
neg


# In[31]:


accuracy = (pos['POSITIVE'] + neg['NEGATIVE']) / (sum(pos.values()) + sum(neg.values()))
round(accuracy, 4)


# In[32]:


precision_pos = pos['POSITIVE'] / (pos['POSITIVE'] + neg['POSITIVE'])
recall_pos = pos['POSITIVE'] / sum(pos.values())
round(precision_pos, 4), round(recall_pos, 4)


# In[33]:


precision_neg = neg['NEGATIVE'] / (pos['NEGATIVE'] + neg['NEGATIVE'])
recall_neg = neg['NEGATIVE'] / sum(neg.values())
round(precision_neg, 4), round(recall_neg, 4)


# In[ ]:


