' Counts down, with a remark, data and a jump.
dim name$(10)
read name$,count
100 print name$;" ";count
  count=count-.15e1
  if count>0 then 100
  on count=0 gosub 200
  end
200 print "⟦Lift off⟧"
  return
data rocket,3
